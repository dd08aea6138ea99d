<script lang="ts">
  import type { Comparison } from '../../../evaluation/results';
  import { comparisonTables } from '../../../report/tables';
  import { meanAndSd } from '../../../report/format';
  import { entrantLabel, MEASURE_LABELS } from '../../labels';
  import TableCard from '../../widgets/TableCard.svelte';
  import { headlines, leader, measuresIn } from './reading';

  const { comparison }: { comparison: Comparison } = $props();
  const measures = $derived(measuresIn(comparison));
  const lines = $derived(headlines(comparison));
  const orderNote = $derived(
    comparison.models.some(({ model }) => model === 'mtdirt-etf-plus')
      ? ' Only MTDIRT-ETF+ uses the order of a student’s responses, both before and after the hidden one.'
      : '',
  );
</script>

{#if lines.length > 0}
  <div>
    {#each lines as line (line)}<p><strong>{line}</strong></p>{/each}
  </div>
{/if}

<TableCard
  title="Mean (SD) over the folds"
  name="comparison"
  records={() => comparisonTables(comparison).comparison}
  note="The best of each column is marked. Higher is better for AUC and for accuracy, which calls an answer right at a chance of one half. Lower is better for the rest. The baseline is each student’s and each question’s mean.{orderNote}"
>
  <thead>
    <tr>
      <th>Model</th><th>Folds</th>
      {#each measures as measure (measure)}<th>{MEASURE_LABELS[measure].label}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each comparison.models as { model, folds, mean, sd, converged } (model)}
      <tr>
        <th scope="row">
          {entrantLabel(model)}
          {#if !converged}<span class="badge caution">Not converged</span>{/if}
        </th>
        <td class="muted">{folds.length} of {comparison.folds.length}</td>
        {#each measures as measure (measure)}
          <td class={{ best: leader(comparison, measure)?.model === model }}>
            {meanAndSd(mean[measure], sd[measure], MEASURE_LABELS[measure].digits)}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</TableCard>
