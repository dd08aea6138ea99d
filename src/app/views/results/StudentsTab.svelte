<script lang="ts">
  import type { Estimates, PersonEstimate } from '../../../analysis/estimates';
  import { MODELS, type ModelName } from '../../../models/catalogue';
  import { rowAt } from '../../../numeric/columns';
  import { count, fixed, marks, percent } from '../../../report/format';
  import { QUANTITY_LABELS } from '../../labels';
  import SortableTable from '../../widgets/SortableTable.svelte';
  import type { Column } from '../../widgets/sorting';
  import EstimateTable from './EstimateTable.svelte';
  import TraitPlots from './TraitPlots.svelte';

  interface Props {
    estimates: Estimates;
    model: ModelName;
    /** Those who set the scale, if they are others. The plots then show them, with the chosen student among them. */
    cohort?: Estimates['persons'];
  }

  const { estimates, model, cohort }: Props = $props();
  const { persons, personFields } = $derived(estimates);
  const rowsOf = (among: Estimates['persons']) => among.id.map((id, person) => ({ id, person, among }));
  const rows = $derived(rowsOf(persons));
  type Row = (typeof rows)[number];
  let selected: Row | null = $derived(cohort ? rows[0] : null);

  const column = (
    label: string,
    field: Exclude<keyof PersonEstimate, 'id'>,
    format: Column<Row>['format'] = fixed,
  ) => ({
    label,
    value: ({ among, person }: Row) => among[field]![person],
    format,
  });
  const traits = $derived((['ability', 'speed'] as const).filter((trait) => personFields.includes(trait)));
  const mixed = $derived(traits.length > 1 && !MODELS[model].abilityFromAnswers);
  const axes = $derived(
    traits.map((trait) => column(QUANTITY_LABELS[trait === 'ability' && mixed ? 'abilityWithTime' : trait], trait)),
  );
  const columns: Column<Row>[] = $derived([
    { label: 'Student', value: (person) => person.id },
    ...(estimates.grouped ? [column('Group', 'group', count)] : []),
    column('Answered', 'answered', count),
    column('Marks', 'marks', marks),
    column('Correct', 'shareCorrect', percent),
    ...traits.flatMap((trait, index) => [
      axes[index],
      // There is room for one error. A chosen student's card has them all.
      ...(index === 0 && personFields.includes(`${trait}Se`) ? [column('SE', `${trait}Se`)] : []),
    ]),
  ]);
  const scaled = $derived(personFields.includes('abilitySe'));
</script>

<div class="columns top roomy">
  <section class="card stack"><SortableTable {rows} {columns} label="Students" bind:selected /></section>
  <section class="card stack">
    <TraitPlots rows={cohort ? rowsOf(cohort) : rows} counted="Students" {axes} bind:selected />
    <p class="small muted">
      {cohort ? 'The plots show the fitted group, whose average is zero.' : 'Zero is this group’s average.'}
      {#if traits.includes('ability')}
        One point of ability {scaled
          ? 'is one standard deviation of the group'
          : 'multiplies the odds of a right answer by 2.7'}.
      {/if}
      {#if traits.includes('speed')}A speed of 0.1 means about 10% less time.{/if}
      {#if mixed}
        <strong>This ability also draws on times, so do not grade by it.</strong>
      {:else if personFields.includes('abilityWithTime')}
        <strong>Ability comes from the answers alone.</strong> A chosen student’s “Ability with time” also draws on times,
        and is not for grading.
      {/if}
    </p>
    {#if selected}<EstimateTable
        row={rowAt<PersonEstimate>(selected.among, selected.person)}
        title={selected.id}
      />{/if}
  </section>
</div>
