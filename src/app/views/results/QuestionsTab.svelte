<script lang="ts">
  import type { AttendedSentence } from '../../../analysis/attended-text';
  import type { ItemEstimate } from '../../../analysis/estimates';
  import { fixed, percent, seconds } from '../../format';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import QuestionCard from './QuestionCard.svelte';
  import TraitPlots from './TraitPlots.svelte';

  const { items, attention, timed }: { items: ItemEstimate[]; attention: AttendedSentence[][]; timed: boolean } =
    $props();
  let selected: ItemEstimate | null = $derived(items.find((item) => item.text) ?? null);

  const topic = { label: 'Topic', value: (item: ItemEstimate) => item.topic };
  const difficulty = { label: 'Difficulty', value: (item: ItemEstimate) => item.difficulty, format: fixed };
  const intensity = { label: 'Time intensity', value: (item: ItemEstimate) => item.timeIntensity, format: fixed };
  const typical = { label: 'Typical', value: (item: ItemEstimate) => Math.exp(item.timeIntensity), format: seconds };
  const columns: Column<ItemEstimate>[] = $derived([
    { label: 'Question', value: (item) => item.id },
    ...(items.some((item) => item.topic) ? [topic] : []),
    { label: 'Correct', value: (item) => item.shareCorrect, format: percent },
    ...(timed ? [difficulty, intensity, typical] : [difficulty]),
  ]);
</script>

<div class="columns top">
  <section class="card stack table"><SortableTable rows={items} {columns} label="Questions" bind:selected /></section>
  <div class="stack">
    {#if selected?.text}<QuestionCard item={selected} sentences={attention[items.indexOf(selected)] ?? []} />{/if}
    <section class="card stack">
      <h2>{timed ? 'Difficulty and time intensity' : 'Difficulty'}</h2>
      <TraitPlots rows={items} counted="Questions" score={difficulty} time={timed ? intensity : null} bind:selected />
      <p class="small muted">
        At difficulty zero an average student has an even chance.
        {#if timed}Time intensity is the natural logarithm of that student’s typical seconds.{/if}
      </p>
    </section>
  </div>
</div>

<style>
  @media (width > 880px) {
    .table {
      position: sticky;
      top: 12px;
    }
  }
</style>
