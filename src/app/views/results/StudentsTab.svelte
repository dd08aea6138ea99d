<script lang="ts">
  import type { PersonEstimate } from '../../../analysis/estimates';
  import { count, fixed, percent } from '../../format';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import TraitPlots from './TraitPlots.svelte';

  const { persons, timed }: { persons: PersonEstimate[]; timed: boolean } = $props();
  let selected = $state.raw<PersonEstimate | null>(null);

  const ability = { label: 'Ability', value: (person: PersonEstimate) => person.ability, format: fixed };
  const speed = { label: 'Speed', value: (person: PersonEstimate) => person.speed, format: fixed };
  const columns: Column<PersonEstimate>[] = $derived([
    { label: 'Student', value: (person) => person.id },
    { label: 'Answered', value: (person) => person.answered, format: count },
    { label: 'Correct', value: (person) => person.shareCorrect, format: percent },
    ...(timed ? [ability, speed] : [ability]),
  ]);
</script>

<div class="columns">
  <section class="card stack"><SortableTable rows={persons} {columns} label="Students" bind:selected /></section>
  <section class="card stack">
    <h2>{timed ? 'Ability and speed' : 'Ability'}</h2>
    <TraitPlots rows={persons} counted="Students" score={ability} time={timed ? speed : null} bind:selected />
    <p class="small muted">
      Zero is this group’s average. One point of ability multiplies the odds of a right answer by 2.7.
      {#if timed}
        A speed of 0.1 means about 10% less time. <strong>Ability also draws on times, so do not grade by it.</strong>
      {/if}
    </p>
  </section>
</div>
