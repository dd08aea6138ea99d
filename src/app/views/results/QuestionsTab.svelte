<script lang="ts">
  import type { AttendedSentence } from '../../../analysis/attended-text';
  import type { Estimates, ItemEstimate } from '../../../analysis/estimates';
  import { MODELS, type ModelName } from '../../../models/catalogue';
  import type { ItemTrait } from '../../../models/description';
  import { count, fixed, percent, seconds } from '../../../report/format';
  import { QUANTITY_LABELS } from '../../labels';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import EstimateTable from './EstimateTable.svelte';
  import QuestionCard from './QuestionCard.svelte';
  import TraitPlots from './TraitPlots.svelte';

  /** A question that hardly discriminates can have any difficulty, and would squeeze the rest into a corner. */
  const DIFFICULTY_SHOWN = 6;

  const { estimates, model, attention }: { estimates: Estimates; model: ModelName; attention: AttendedSentence[][] } =
    $props();
  const { items, itemFields } = $derived(estimates);
  let selected: ItemEstimate | null = $derived(items.find((item) => item.text && item.answered) ?? items[0]);

  const has = (trait: ItemTrait): boolean => itemFields.includes(trait);
  const column = (trait: ItemTrait) => ({
    label: QUANTITY_LABELS[trait],
    value: (item: ItemEstimate) => item[trait]!,
    format: fixed,
    limit: trait === 'difficulty' ? DIFFICULTY_SHOWN : Infinity,
  });
  const topic = { label: 'Topic', value: (item: ItemEstimate) => item.topic };
  const typical = {
    label: 'Typical time',
    value: (item: ItemEstimate) => Math.exp(item.timeIntensity),
    format: seconds,
  };
  const shown = $derived((['difficulty', 'timeIntensity', 'discrimination'] as const).filter(has).map(column));
  const columns: Column<ItemEstimate>[] = $derived([
    { label: 'Question', value: (item) => item.id },
    ...(estimates.grouped ? [{ label: 'Group', value: (item: ItemEstimate) => item.group!, format: count }] : []),
    ...(items.some((item) => item.topic) ? [topic] : []),
    { label: 'Correct', value: (item) => item.shareCorrect, format: percent },
    ...(['difficulty', 'discrimination'] as const).filter(has).map(column),
    ...(has('timeIntensity') ? [typical] : []),
  ]);
  const unanswered = $derived(selected?.answered === 0 && Number.isNaN(selected.timeIntensity));
</script>

<div class="columns top roomy">
  <section class="card stack table"><SortableTable rows={items} {columns} label="Questions" bind:selected /></section>
  <div class="stack">
    {#if selected?.text}<QuestionCard item={selected} sentences={attention[items.indexOf(selected)] ?? []} />{/if}
    {#if unanswered}
      <p class="card muted">
        Nobody has answered this question, so it has no estimates yet.
        {#if selected?.text}The New questions step can forecast it from its text.{/if}
      </p>
    {:else if selected && (has('discrimination') || has('timeDiscrimination'))}
      <section class="card"><EstimateTable row={selected} title={selected.id} /></section>
    {/if}
    <section class="card stack">
      <TraitPlots rows={items} counted="Questions" axes={shown.slice(0, 2)} bind:selected />
      <p class="small muted">
        {#if has('difficulty')}
          At difficulty zero an average student has an even chance{MODELS[model].family === 'classical'
            ? '; at 1 it takes an ability of 1 to have that'
            : '; at 1 the chance is 27%, and at −1 it is 73%'}.
        {/if}
        {#if has('timeIntensity')}Time intensity is the natural logarithm of the typical time: an average student’s
          median seconds.{/if}
        {#if has('discrimination')}A negative discrimination means that abler students do worse: check the key.{/if}
        {#if items.some(({ difficulty }) => Math.abs(difficulty) > DIFFICULTY_SHOWN)}
          Difficulties beyond ±{DIFFICULTY_SHOWN} are drawn at the edge.
        {/if}
      </p>
    </section>
  </div>
</div>

<style>
  @media (width > 1200px) {
    .table {
      position: sticky;
      top: 12px;
    }
  }
</style>
