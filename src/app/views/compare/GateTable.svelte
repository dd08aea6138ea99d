<script lang="ts">
  import type { Comparison, FitSummary } from '../../../evaluation/results';
  import { mean, standardDeviation } from '../../../numeric/summaries';
  import { comparisonTables, gatesOf, shuffleRises, textShare } from '../../../report/tables';
  import { meanAndSd } from '../../../report/format';
  import { entrantLabel, QUANTITY_LABELS } from '../../labels';
  import TableCard from '../../widgets/TableCard.svelte';
  import { gateBalanceNote } from '../gate-balance-note';

  const { comparison }: { comparison: Comparison } = $props();
  const rows = $derived(
    comparison.models
      .map(({ model, folds }) => ({ model, fits: folds.flatMap(({ fit }) => (fit?.shuffledText ? fit : [])) }))
      .filter(({ fits }) => fits.length > 0),
  );
  const gates = $derived(rows.length > 0 ? gatesOf(rows[0].fits[0]) : []);
  const balanceNote = $derived(gateBalanceNote(rows.flatMap(({ fits }) => fits)));
</script>

{#snippet cell(fits: FitSummary[], value: (fit: FitSummary) => number, digits: number)}
  <td>{meanAndSd(mean(fits.map(value)), standardDeviation(fits.map(value)), digits)}</td>
{/snippet}

<TableCard
  title="Gates and the shuffle test: mean (SD) over the folds"
  name="gates"
  records={() => comparisonTables(comparison).gates}
  note="The rest of each gate goes to the student-and-question experts; MTDIRT-TF has no text experts. A share is not importance, since a gate itself passes on who the student is. A rise on shuffling shows that the text is used, if only to tell the questions apart. Whether it helps shows under Differences, against MTDIRT. {balanceNote}"
>
  <thead>
    <tr>
      <td></td><th colspan={gates.length}>Share of the gate on text experts, %</th>
      <th colspan="2">Rise in validation loss with the text shuffled</th>
    </tr>
    <tr>
      <th>Model</th>{#each gates as gate (gate)}<th>{QUANTITY_LABELS[gate]}</th>{/each}
      <th>Log-loss</th><th>Time error, log seconds</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as { model, fits } (model)}
      <tr>
        <th scope="row">{entrantLabel(model)}</th>
        {#each gates as gate (gate)}{@render cell(fits, (fit) => 100 * textShare(fit, gate), 1)}{/each}
        {@render cell(fits, (fit) => shuffleRises(fit).logLossRise, 4)}
        {@render cell(fits, (fit) => shuffleRises(fit).rmseLogSecondsRise, 4)}
      </tr>
    {/each}
  </tbody>
</TableCard>

<style>
  thead tr:first-child > * {
    border: 0;
    color: var(--ink);
  }
</style>
