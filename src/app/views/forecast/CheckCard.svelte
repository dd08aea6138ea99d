<script lang="ts">
  import { BASES, type OutcomeCheck, type OutcomeName } from '../../../models/questions/results';
  import { BASIS_LABELS, ERROR_UNITS, OUTCOME_LABELS, verdict } from '../../../report/forecast';
  import { count, fixed, percent } from '../../../report/format';

  const { name, check }: { name: OutcomeName; check: OutcomeCheck } = $props();
  const { headline, reason } = $derived(verdict(check));
  const { basis, heldOut } = $derived(check);
</script>

<section class="card stack" aria-label={OUTCOME_LABELS[name]}>
  <div class="row">
    <h2>{OUTCOME_LABELS[name]}</h2>
    <span class={['badge', { caution: basis !== 'text' || !heldOut?.clearGain }]}>{headline}</span>
  </div>
  <p>{reason}</p>
  {#if heldOut}
    {const largest = $derived(Math.max(...Object.values(heldOut.rmse)))}
    <dl class="small">
      {#each BASES as each (each)}
        <div class={{ used: each === basis }}>
          <dt>{BASIS_LABELS[each]}{each === basis ? ' (used)' : ''}</dt>
          <dd>
            <span class="bar" style:width="{(70 * heldOut.rmse[each]) / largest}%"></span>{fixed(heldOut.rmse[each], 3)}
          </dd>
        </div>
      {/each}
    </dl>
    <p class="small muted">
      Error (RMSE of {ERROR_UNITS[name]}) on {count(heldOut.items)} of your questions, each forecast without its answers.
      The 90% intervals held {percent(heldOut.coverage)} of them.
    </p>
  {/if}
</section>

<style>
  dl div {
    display: grid;
    grid-template-columns: 9rem 1fr;
  }
  dd {
    display: flex;
    align-items: center;
    gap: 8px;
    font-variant-numeric: tabular-nums;
  }
  .bar {
    height: 10px;
    flex: none;
    border-radius: 3px;
    background: var(--line-strong);
  }
  .used {
    font-weight: 620;
  }
  .used .bar {
    background: var(--accent);
  }
</style>
