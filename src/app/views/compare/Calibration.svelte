<script lang="ts">
  import { calibrationPlot } from '../../../charts/calibration';
  import type { Comparison } from '../../../evaluation/results';
  import { recordsCsv } from '../../../report/csv';
  import { comparisonTables } from '../../../report/tables';
  import { entrantLabel } from '../../labels';
  import Chart from '../../widgets/Chart.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';

  const { comparison }: { comparison: Comparison } = $props();
  const panels = $derived(
    (['scores', 'times'] as const)
      .map((outcome) => ({
        outcome,
        bins: comparison.models.flatMap(({ model, calibration }) =>
          (calibration?.[outcome] ?? []).map((bin) => ({ ...bin, model: entrantLabel(model) })),
        ),
      }))
      .filter(({ bins }) => bins.length > 0),
  );
</script>

<div class="row spread small muted">
  <p>Each dot is a tenth of the held-out responses, by prediction. On the line, the model is right on average.</p>
  {#if panels.length > 0}
    <DownloadButton name="calibration.csv" contents={() => recordsCsv(comparisonTables(comparison).calibration)} />
  {/if}
</div>
{#each panels as { outcome, bins } (outcome)}
  <section class="card stack">
    <h2>Calibration of {outcome}</h2>
    <Chart options={calibrationPlot(bins, outcome)} height={215} label="Calibration of {outcome}" />
  </section>
{:else}
  <p class="muted">A model shows here when all its folds have finished.</p>
{/each}
