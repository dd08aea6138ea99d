<script lang="ts">
  import type { Accuracy } from '../../../evaluation/accuracy';
  import type { FitSummary } from '../../../jobs/fit-task';
  import type { Evaluation } from '../../../jobs/jobs';
  import { count, fixed } from '../../format';
  import type { FitProgress } from '../../state/run.svelte';
  import LossCurve from '../LossCurve.svelte';
  import { verdict } from './verdict';

  interface Props {
    evaluation: Evaluation;
    summary: FitSummary;
    fits: FitProgress[];
    timed: boolean;
  }

  const MEASURES: { key: keyof Accuracy; label: string; short: string; meaning: string; digits: number }[] = [
    { key: 'auc', label: 'AUC', short: 'AUC', meaning: 'Ranking answers; higher is better', digits: 3 },
    {
      key: 'logLoss',
      label: 'Log-loss',
      short: 'Log-loss',
      meaning: 'Error of the chances; lower is better',
      digits: 4,
    },
    {
      key: 'rmseLogSeconds',
      label: 'Time error, log seconds',
      short: 'Log seconds',
      meaning: 'Root mean square; lower is better',
      digits: 4,
    },
    {
      key: 'rmseSeconds',
      label: 'Time error, seconds',
      short: 'Seconds',
      meaning: 'Root mean square; lower is better',
      digits: 1,
    },
  ];
  const HELD_OUT = {
    cells: 'responses that it had not seen',
    items: 'questions that it had not seen',
    persons: 'the hidden half of students’ responses',
  };

  const { evaluation, summary, fits, timed }: Props = $props();
  const measures = $derived(MEASURES.slice(0, timed ? 4 : 2));
</script>

<p>
  <strong>{verdict(evaluation)}</strong>
  <span class="muted">
    It was tested on {HELD_OUT[evaluation.holdOut]}. The baseline is each student’s and each question’s mean.
  </span>
</p>

<div class="columns measures">
  {#each measures as { key, label, meaning, digits } (key)}
    <section class="card" aria-label={label}>
      <h2>{label}</h2>
      <p class="row spread figures">
        <span class="value">{fixed(evaluation.pooled[key], digits)}</span>
        <span class="small muted">Baseline <strong>{fixed(evaluation.baseline[key], digits)}</strong></span>
      </p>
      <p class="small muted">{meaning}</p>
    </section>
  {/each}
</div>

<div class="columns">
  <section class="card stack">
    <LossCurve {fits} height={215} />
    <p class="small muted">
      Validation chose {count(summary.epochs)} epochs. The fit took {fixed(summary.seconds, 1)} s, at {count(
        1000 * Math.round(summary.responsesPerSecond / 1000) || Math.round(summary.responsesPerSecond),
      )} responses a second.
    </p>
  </section>
  <section class="card stack">
    <div class="row spread">
      <h2>Fold by fold</h2>
      <span class="small muted">The baseline is in brackets</span>
    </div>
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <th>Fold</th>{#each measures as { key, short } (key)}<th>{short}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each evaluation.folds as fold (fold.fold)}
            <tr>
              <th scope="row">{fold.fold}</th>
              {#each measures as { key, digits } (key)}
                {const shown = $derived(Math.min(3, digits))}
                <td>{fixed(fold[key], shown)} <span class="muted">({fixed(fold.baseline[key], shown)})</span></td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  </section>
</div>

<style>
  .measures {
    --least: 220px;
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
    white-space: nowrap;
  }
</style>
