<script lang="ts">
  import type { FitSummary } from '../../../evaluation/results';
  import { gateRecords, gatesOf, textShare } from '../../../report/tables';
  import { fixed, percent } from '../../../report/format';
  import { QUANTITY_LABELS } from '../../labels';
  import TableCard from '../../widgets/TableCard.svelte';
  import { gateBalanceNote } from '../gate-balance-note';

  const { summary }: { summary: FitSummary } = $props();
  const { gates, experts, validation, shuffledText } = $derived(summary as Required<FitSummary>);
  const textExperts = $derived(gates.ability.length > experts);
  const timed = $derived(!Number.isNaN(validation.squaredError));
  const balanceNote = $derived(gateBalanceNote([summary]));
</script>

{#snippet rise(label: string, own: number, shuffled: number)}
  <tr>
    <th scope="row">{label}</th><td>{fixed(own, 4)}</td><td>{fixed(shuffled, 4)}</td><td>
      <strong>{fixed(shuffled - own, 4)}</strong>
    </td>
  </tr>
{/snippet}

<TableCard
  title="Gate shares"
  name="gates"
  records={() => gateRecords([[{ model: summary.model }, summary]])}
  note="Each estimate has a gate that mixes the experts, which are small networks. A block is one expert’s mean share over all the responses. {balanceNote}"
>
  {#snippet aside()}
    {#if textExperts}
      <span><span class="key own"></span>Student-and-question experts</span>
      <span><span class="key of-text"></span>Text experts</span>
    {/if}
  {/snippet}
  <thead>
    <tr>
      <th>Gate</th><th class="text bars">By expert</th>
      {#if textExperts}<th>Student and question</th><th>Text</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each gatesOf(summary) as gate (gate)}
      <tr>
        <th scope="row">{QUANTITY_LABELS[gate]}</th>
        <td>
          <div class="bar">
            {#each gates[gate] as share, expert (expert)}
              <span style:flex-grow={share} class={expert < experts ? 'own' : 'of-text'} title={percent(share, 1)}>
                {percent(share)}
              </span>
            {/each}
          </div>
        </td>
        {#if textExperts}
          <td>{percent(1 - textShare(summary, gate), 1)}</td><td>{percent(textShare(summary, gate), 1)}</td>
        {/if}
      </tr>
    {/each}
  </tbody>
</TableCard>

{#if shuffledText}
  <section class="card columns top">
    <div class="stack tight">
      <h2>A share is not importance</h2>
      <p class="small muted">
        A gate can favour the text experts and still pass on who the student is. To see how much the model leans on the
        text, the texts were shuffled among the questions, and its loss on unseen responses was measured again.
      </p>
      <p class="small muted">
        A rise shows that the text is used, if only to tell the questions apart. To see whether it helps, compare the
        model with MTDIRT.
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
  }
  .bar span {
    flex-basis: 0;
    overflow: hidden;
    font-size: var(--least-text);
    font-weight: 600;
    line-height: 28px;
    text-align: center;
  }
  .key {
    display: inline-block;
    width: 1.4em;
    height: 1em;
    margin-right: 6px;
    vertical-align: middle;
  }
  .own {
    background: var(--accent);
    color: var(--on-accent);
  }
  .of-text {
    box-shadow: inset 0 0 0 2px var(--contrast);
    color: var(--contrast);
  }
</style>
