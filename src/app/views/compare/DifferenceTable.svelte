<script lang="ts">
  import type { Comparison, Entrant } from '../../../evaluation/results';
  import { comparisonTables } from '../../../report/tables';
  import { fixed } from '../../../report/format';
  import { entrantLabel, MEASURE_LABELS } from '../../labels';
  import TableCard from '../../widgets/TableCard.svelte';
  import { judge, measuresIn } from './reading';

  const { comparison }: { comparison: Comparison } = $props();
  const measures = $derived(measuresIn(comparison));
  let against = $state<Entrant>('baseline');
  const differences = $derived(comparison.differences.filter((difference) => difference.against === against));
</script>

<TableCard
  title="Paired differences, with 95% intervals"
  name="differences"
  records={() => comparisonTables(comparison).differences}
  note="A difference is within noise when its interval includes zero. The intervals show how it would vary with other {comparison.holdOut ===
  'items'
    ? 'questions'
    : 'students'} like these; another seed can move a network by more. Of twenty differences that are only noise, expect one to look real."
>
  {#snippet aside()}
    <label>
      Against
      <select bind:value={against}>
        {#each comparison.models as { model } (model)}<option value={model}>{entrantLabel(model)}</option>{/each}
      </select>
    </label>
  {/snippet}
  <thead>
    <tr>
      <th>Model</th>{#each measures as measure (measure)}<th>{MEASURE_LABELS[measure].label}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each comparison.models.filter(({ model }) => model !== against) as { model } (model)}
      <tr>
        <th scope="row">{entrantLabel(model)}</th>
        {#each measures as measure (measure)}
          {const pair = $derived(differences.find((found) => found.model === model && found.measure === measure))}
          {const digits = $derived(Math.min(4, MEASURE_LABELS[measure].digits + 1))}
          <td>
            {#if pair}
              <span class={judge(pair)}>
                {pair.difference > 0 ? '+' : ''}{fixed(pair.difference, digits)}
                {judge(pair)}
              </span>
              <span class="interval muted">{fixed(pair.low, digits)} to {fixed(pair.high, digits)}</span>
            {:else}–{/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</TableCard>

<style>
  .interval {
    display: block;
    font-size: var(--least-text);
  }
  .better {
    color: var(--accent);
    font-weight: 600;
  }
  .worse {
    color: var(--danger);
    font-weight: 600;
  }
</style>
