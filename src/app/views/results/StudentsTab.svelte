<script lang="ts">
  import type { Estimates, PersonEstimate } from '../../../analysis/estimates';
  import { MODELS, type ModelName } from '../../../models/catalogue';
  import type { Field, PersonTrait } from '../../../models/description';
  import { count, fixed, percent } from '../../format';
  import { QUANTITY_LABELS } from '../../labels';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import EstimateTable from './EstimateTable.svelte';
  import TraitPlots from './TraitPlots.svelte';

  const {
    estimates,
    model,
    cohort = 'this group',
  }: { estimates: Estimates; model: ModelName; cohort?: string } = $props();
  const { persons, personFields } = $derived(estimates);
  let selected = $state.raw<PersonEstimate | null>(null);

  const column = (label: string, field: Field<PersonTrait>) => ({
    label,
    value: (person: PersonEstimate) => person[field]!,
    format: fixed,
  });
  const traits = $derived((['ability', 'speed'] as const).filter((trait) => personFields.includes(trait)));
  const mixed = $derived(traits.length > 1 && !MODELS[model].abilityFromAnswers);
  const axes = $derived(
    traits.map((trait) => column(QUANTITY_LABELS[trait === 'ability' && mixed ? 'abilityWithTime' : trait], trait)),
  );
  const columns: Column<PersonEstimate>[] = $derived([
    { label: 'Student', value: (person) => person.id },
    { label: 'Answered', value: (person) => person.answered, format: count },
    { label: 'Correct', value: (person) => person.shareCorrect, format: percent },
    ...traits.flatMap((trait, index) => [
      axes[index],
      ...(personFields.includes(`${trait}Se`) ? [column('SE', `${trait}Se`)] : []),
    ]),
  ]);
  const scaled = $derived(personFields.includes('abilitySe'));
</script>

<div class="columns top">
  <section class="card stack"><SortableTable rows={persons} {columns} label="Students" bind:selected /></section>
  <section class="card stack">
    <TraitPlots rows={persons} counted="Students" {axes} bind:selected />
    <p class="small muted">
      Zero is {cohort}’s average.
      {#if traits.includes('ability')}
        One point of ability {scaled
          ? 'is one standard deviation of that group'
          : 'multiplies the odds of a right answer by 2.7'}.
      {/if}
      {#if traits.includes('speed')}A speed of 0.1 means about 10% less time.{/if}
      {#if mixed}
        <strong>This ability also draws on times, so do not grade by it.</strong>
      {:else if personFields.includes('abilityWithTime')}
        <strong>Ability comes from the answers alone.</strong> Choose a student to see “Ability with time”, which is not for
        grading.
      {/if}
    </p>
    {#if selected}<EstimateTable row={selected} title={selected.id} />{/if}
  </section>
</div>
