<script lang="ts">
  import { optionTags } from '../../../../charts/question-plots';
  import { describeUnlisted, OPTION_FIGURES, roleOf, type QuestionRow } from '../../../../report/review/questions-rows';
  import { quoted } from '../../../../report/review/questions-words';
  import type { ReviewState } from '../../../state/review.svelte';
  import { reachable } from '../../../widgets/focus';
  import MathText from '../../../widgets/MathText.svelte';
  import Sentence from '../../../widgets/Sentence.svelte';

  /** `labels` are all the answers given, of which the table may hold only some. */
  const { reviewing, row, labels }: { reviewing: ReviewState; row: QuestionRow; labels: string[] } = $props();
  const { options } = $derived(row);
  const tags = $derived(optionTags(options));
  const keys = $derived(
    row.decision?.kind === 'rekey'
      ? row.decision.answers
      : options.filter(({ keyed }) => keyed).map(({ label }) => label),
  );
  let ticked = $derived(keys);
  const changed = $derived(ticked.length !== keys.length || ticked.some((label) => !keys.includes(label)));
  const unlisted = $derived(labels.filter((label) => options.every((option) => option.label !== label)));

  function toggle(label: string): void {
    ticked = ticked.includes(label) ? ticked.filter((other) => other !== label) : [...ticked, label];
  }
</script>

{#snippet tick(label: string)}
  <input
    type="checkbox"
    aria-label="Accept {quoted({ label })}"
    checked={ticked.includes(label)}
    onchange={() => toggle(label)}
  />
{/snippet}

<section class="card stack" aria-label="Options">
  <div class="scroll" {@attach reachable}>
    <table aria-label="Options">
      <thead>
        <tr>
          <th>Accept</th>
          <th class="text">Option</th>
          {#each OPTION_FIGURES as { label } (label)}<th>{label}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each options as option, place (option.option)}
          {const role = $derived(roleOf(option, row))}
          <tr>
            <td>{@render tick(option.label)}</td>
            <th scope="row" class="text">
              {#if tags[place] !== option.label}<span class="muted">{tags[place]}.</span>{/if}
              <MathText text={option.label} />
              {#if role}<span class={['badge', { check: !option.keyed }]}>{role}</span>{/if}
            </th>
            {#each OPTION_FIGURES as { value, format } (value)}<td>{format(value(option) as number)}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if unlisted.length > 0}
    <details class="small">
      <summary>Other answers</summary>
      <div class="row others" {@attach reachable}>
        {#each unlisted as label (label)}<label>
            {@render tick(label)}
            <Sentence text={quoted({ label })} />
          </label>{/each}
      </div>
    </details>
  {/if}
  <div class="row spread foot">
    <p class="small muted">{describeUnlisted(row)} To rekey, tick the answers that earn full marks.</p>
    <button
      class="button"
      disabled={!changed || ticked.length === 0}
      onclick={() => reviewing.decide(row.id, { kind: 'rekey', answers: ticked })}
    >
      Rekey as ticked
    </button>
  </div>
</section>

<style>
  tbody th {
    width: 100%;
    min-width: 110px;
    overflow-wrap: anywhere;
  }
  .others {
    max-height: 200px;
    overflow: auto;
  }
  .foot {
    margin-top: auto;
  }
</style>
