<script lang="ts">
  import type { ItemEstimate } from '../../../analysis/estimates';
  import { tracePlot } from '../../../charts/trace-plot';
  import type { FitSummary } from '../../../evaluation/results';
  import { ITEM_TRAITS, type Traces } from '../../../models/description';
  import { count, fixed } from '../../../report/format';
  import { QUANTITY_LABELS } from '../../labels';
  import Chart from '../../widgets/Chart.svelte';
  import Figures from '../../widgets/Figures.svelte';
  import EstimateTable from './EstimateTable.svelte';

  const { summary, traces, items }: { summary: FitSummary; traces: Traces; items: ItemEstimate[] } = $props();
  const sampling = $derived(summary.sampling!);
  const traced = (names: readonly (keyof typeof QUANTITY_LABELS)[]) =>
    names.filter((name) => name in traces.quantities);

  const worstRHat = (item: ItemEstimate): number => Math.max(...ITEM_TRAITS.map((trait) => item[`${trait}RHat`] || 0));
  const sampled = $derived(items.filter(worstRHat));
  let item = $derived(sampled.reduce((worst, next) => (worstRHat(next) > worstRHat(worst) ? next : worst)));
</script>

{#snippet plots(names: (keyof typeof QUANTITY_LABELS)[], index: number, width: number)}
  <div class="columns" style:--least="15.5rem">
    {#each names as name (name)}
      {const label = $derived(QUANTITY_LABELS[name])}
      <Chart options={tracePlot(traces, name, label, index, width)} height={170} label="Trace of {label}" />
    {/each}
  </div>
{/snippet}

<section class="card stack" aria-label="Diagnostics">
  <Figures
    figures={[
      ['Chains', count(sampling.chains)],
      ['Draws a chain', count(sampling.draws)],
      ['Of them burn-in', count(sampling.burnIn)],
      ['Worst R-hat', fixed(sampling.worstRHat, 3)],
      ['Least effective sample size', count(sampling.leastEffectiveDraws)],
    ]}
  />
  <p class="small muted">
    {summary.converged ? 'The chains agree.' : 'The chains do not agree yet.'} That takes an R-hat of at most 1.05 and an
    effective sample size (ESS) of 100, for every student and question. The CSV files have both for each.
  </p>
</section>

<section class="card stack">
  <div class="row spread">
    <h2>Traces</h2>
    <label class="small muted">
      Question (at first, the one with the worst R-hat)
      <select bind:value={item}>
        {#each sampled as option (option.id)}<option value={option}>{option.id}</option>{/each}
      </select>
    </label>
  </div>
  {@render plots(
    traced(['discrimination', 'intercept', 'timeIntensity', 'timeDiscrimination']),
    items.indexOf(item),
    items.length,
  )}
  <EstimateTable row={item} title={item.id} />
</section>

{#if 'speedSpread' in traces.quantities}
  <section class="card stack">
    <h2>The students as a group</h2>
    {@render plots(traced(['speedSpread', 'abilitySpeedCorrelation']), 0, 1)}
    <EstimateTable row={summary.population!} title="Group" />
  </section>
{/if}
