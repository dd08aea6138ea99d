<script lang="ts">
  import { calibrationPlot } from '../../../charts/calibration';
  import type { Comparison } from '../../../evaluation/results';
  import { recordsCsv } from '../../../report/csv';
  import { comparisonTables } from '../../../report/tables';
  import { percent } from '../../../report/format';
  import { entrantLabel } from '../../labels';
  import Chart from '../../widgets/Chart.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import { reachable } from '../../widgets/focus';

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
  const coverages = $derived(
    comparison.models.flatMap(({ model, timeCoverage = NaN }) =>
      Number.isNaN(timeCoverage) ? [] : `${entrantLabel(model)} ${percent(timeCoverage, 1)}`,
    ),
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
    <div class="scroll" {@attach reachable}>
      <div class="facets" style:--models={new Set(bins.map(({ model }) => model)).size}>
        <Chart options={calibrationPlot(bins, outcome)} height={215} label="Calibration of {outcome}" />
      </div>
    </div>
    {#if outcome === 'times' && coverages.length > 0}
      <p class="small muted">Held-out times within their predicted 90% intervals: {coverages.join(', ')}.</p>
    {/if}
  </section>
{:else}
  <p class="muted">A model shows here when all its folds have finished.</p>
{/each}

<style>
  /* Narrower facets would run their labels together. */
  .facets {
    min-width: calc(8.25rem * var(--models));
    padding-block: 4px;
  }
</style>
