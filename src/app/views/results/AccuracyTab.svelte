<script lang="ts">
  import type { Measure } from '../../../evaluation/accuracy';
  import type { FitSummary } from '../../../evaluation/results';
  import type { Evaluation } from '../../../jobs/jobs';
  import { foldRecords } from '../../../report/tables';
  import { count, fixed } from '../../../report/format';
  import { HOLD_OUT_LABELS, MEASURE_LABELS, QUANTITY_LABELS } from '../../labels';
  import type { FitState } from '../../state/run.svelte';
  import Figures from '../../widgets/Figures.svelte';
  import TableCard from '../../widgets/TableCard.svelte';
  import LossCurve from '../LossCurve.svelte';
  import PartsCard from './PartsCard.svelte';
  import { verdict } from './verdict';

  const SHOWN: { measure: Measure; short: string; meaning: string }[] = [
    { measure: 'auc', short: 'AUC', meaning: 'Ranking answers; higher is better' },
    { measure: 'logLoss', short: 'Log-loss', meaning: 'Error of the chances; lower is better' },
    { measure: 'rmseLogSeconds', short: 'Log seconds', meaning: 'Root mean square; lower is better' },
    { measure: 'rmseSeconds', short: 'Seconds', meaning: 'Root mean square; lower is better' },
  ];

  const { evaluation, summary, fits }: { evaluation: Evaluation; summary: FitSummary; fits: FitState[] } = $props();
  const shown = $derived(SHOWN.filter(({ measure }) => evaluation.folds.some((fold) => !Number.isNaN(fold[measure]))));
  const { folds, pooled, baseline } = $derived(evaluation);
  const facts = $derived(
    [
      ['Log-likelihood', fixed(summary.logLikelihood ?? NaN, 1)],
      [QUANTITY_LABELS.speedSpread, fixed(summary.population?.speedSpread ?? NaN)],
      [QUANTITY_LABELS.abilitySpeedCorrelation, fixed(summary.population?.abilitySpeedCorrelation ?? NaN)],
      ['Seconds to fit', fixed(summary.seconds)],
    ].filter(([, value]) => value !== fixed(NaN)) as [string, string][],
  );
</script>

{#if pooled && baseline}
  <p>
    <strong>{verdict(evaluation)}</strong>
    <span class="muted">
      It was tested on {HOLD_OUT_LABELS[evaluation.holdOut].tested}. The baseline is each student’s and each question’s
      mean.
      {#if !Number.isNaN(evaluation.timeCoverage)}
        {fixed(100 * evaluation.timeCoverage, 1)}% of the hidden times fell within their predicted 90% intervals.
      {/if}
    </span>
  </p>

  <div class="columns measures">
    {#each shown as { measure, meaning } (measure)}
      {const { label, digits } = $derived(MEASURE_LABELS[measure])}
      <section class="card" aria-label={label}>
        <h2>{label}</h2>
        <p class="row spread figures">
          <span class="value">{fixed(pooled[measure], digits)}</span>
          <span class="small muted">Baseline <strong>{fixed(baseline[measure], digits)}</strong></span>
        </p>
        <p class="small muted">{meaning}</p>
      </section>
    {/each}
  </div>
{/if}

<div class="columns roomy">
  <section class="card stack">
    {#if summary.parts}
      <PartsCard parts={summary.parts} seconds={summary.seconds} />
    {:else if summary.method}
      <h2>The fit to all responses</h2>
      <Figures figures={facts} least={200} />
      <p class="small muted">
        {summary.sampling ? 'Posterior means from MCMC' : `Marginal maximum likelihood in ${summary.steps} steps`},
        {summary.model === 'lnirt'
          ? 'with a learnt prior on the questions'
          : summary.priors
            ? 'with weak priors'
            : 'without priors'}.
      </p>
    {:else}
      <LossCurve {fits} height={230} />
      <p class="small muted">
        Validation chose {count(summary.epochs!)} epochs. The fit took {fixed(summary.seconds, 1)} s, at
        {count(Number(summary.responsesPerSecond!.toPrecision(3)))} responses a second.
      </p>
    {/if}
  </section>
  <TableCard
    title="Fold by fold"
    name="folds"
    records={() => [
      ...foldRecords(summary.model, folds),
      ...foldRecords(
        'baseline',
        folds.map((fold) => ({ ...fold, ...fold.baseline, fit: null })),
      ),
    ]}
  >
    {#snippet aside()}The baseline is in brackets{/snippet}
    <thead>
      <tr>
        <th>Fold</th>{#each shown as { measure, short } (measure)}<th>{short}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each folds as fold (fold.fold)}
        <tr>
          <th scope="row">{fold.fold}</th>
          {#each shown as { measure } (measure)}
            {const digits = $derived(Math.min(3, MEASURE_LABELS[measure].digits))}
            <td>{fixed(fold[measure], digits)} <span class="muted">({fixed(fold.baseline[measure], digits)})</span></td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </TableCard>
</div>

<style>
  .measures {
    --least: 13.75rem;
  }
  .measures .card {
    padding-block: 14px;
  }
  .measures h2 {
    font-size: 0.9rem;
  }
  .figures {
    align-items: baseline;
  }
  .value {
    color: var(--accent);
    font-size: 1.8rem;
    font-weight: 650;
    letter-spacing: -0.02em;
  }
  td {
    padding-block: 10px;
  }
</style>
