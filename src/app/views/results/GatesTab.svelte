<script lang="ts">
  import { COLOURS } from '../../../charts/palette';
  import type { FitResult } from '../../../jobs/jobs';
  import type { Trait } from '../../../models/deep/describe';
  import { fixed, percent } from '../../format';

  const { summary, timed }: { summary: FitResult['summary']; timed: boolean } = $props();
  const { gates, experts, validation, shuffledText } = $derived(summary);

  const traits = $derived(
    Object.entries(
      timed
        ? { ability: 'Ability', speed: 'Speed', difficulty: 'Difficulty', timeIntensity: 'Time intensity' }
        : { ability: 'Ability', difficulty: 'Difficulty' },
    ) as [Trait, string][],
  );
  const total = (shares: number[]): number => shares.reduce((sum, share) => sum + share, 0);
</script>

{#snippet rise(label: string, own: number, shuffled: number)}
  <tr>
    <th scope="row">{label}</th><td>{fixed(own, 4)}</td><td>{fixed(shuffled, 4)}</td><td>
      <strong>{fixed(shuffled - own, 4)}</strong>
    </td>
  </tr>
{/snippet}

<section class="card stack">
  <div class="row spread">
    <h2>The gates’ shares</h2>
    <span class="row small muted">
      <span><span class="swatch" style:--colour={COLOURS.main}></span>Student-and-question experts</span>
      {#if shuffledText}<span><span class="swatch" style:--colour={COLOURS.contrast}></span>Text experts</span>{/if}
    </span>
  </div>
  <p class="small muted">
    Each estimate has a gate that mixes the experts, which are small networks. A block is one expert’s mean share over
    all the responses.
  </p>
  <div class="scroll">
    <table aria-label="Gate shares">
      <thead>
        <tr>
          <th>Gate</th><th class="text bars">By expert</th>{#if shuffledText}<th>Student and question</th><th>
              Text
            </th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each traits as [trait, label] (trait)}
          <tr>
            <th scope="row">{label}</th>
            <td>
              <div class="bar">
                {#each gates[trait] as share, expert (expert)}
                  <span
                    style:flex-grow={share}
                    style:background={expert < experts ? COLOURS.main : COLOURS.contrast}
                    title={percent(share, 1)}
                  >
                    {percent(share)}
                  </span>
                {/each}
              </div>
            </td>
            {#if shuffledText}
              <td>{percent(total(gates[trait].slice(0, experts)), 1)}</td>
              <td>{percent(total(gates[trait].slice(experts)), 1)}</td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</section>

{#if shuffledText}
  <section class="card columns top">
    <div class="stack tight">
      <h2>A share is not importance</h2>
      <p class="small muted">
        A gate can favour the text experts and still pass on who the student is. To see how much the model leans on the
        text, the texts were shuffled among the questions, and its loss on unseen responses was measured again.
      </p>
      <p class="small muted">
        A rise shows that the text is used, if only to tell the questions apart. To see whether it helps, train MTDIRT
        under Expert settings and compare.
      </p>
    </div>
    <table aria-label="Loss with the text shuffled">
      <thead><tr><th>Validation loss</th><th>Own text</th><th>Shuffled</th><th>Rise</th></tr></thead>
      <tbody>
        {@render rise('Log-loss', validation.logLoss, shuffledText.logLoss)}
        {#if timed}{@render rise(
            'Time error, log seconds',
            Math.sqrt(validation.squaredError),
            Math.sqrt(shuffledText.squaredError),
          )}{/if}
      </tbody>
    </table>
  </section>
{/if}

<style>
  .bars {
    width: 100%;
  }
  tbody th {
    white-space: nowrap;
  }
  .bar {
    display: flex;
    min-width: 240px;
    gap: 2px;
    overflow: hidden;
    border-radius: 6px;
  }
  .bar span {
    flex-basis: 0;
    overflow: hidden;
    color: var(--on-accent);
    font-size: 0.8rem;
    font-weight: 600;
    line-height: 28px;
    text-align: center;
  }
</style>
