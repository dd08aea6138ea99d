<script lang="ts">
  import { EXPERT_COUNTS, type GridTrial, type PruningTrial, type Search } from '../../evaluation/search';
  import { searchTables } from '../../report/tables';
  import { fixed } from '../../report/format';
  import { FEATURE_LABELS } from '../labels';
  import TableCard from '../widgets/TableCard.svelte';

  const { searches }: { searches: { name: string; search: Search }[] } = $props();
  let chosen = $state('');
  const { name, search } = $derived(searches.find(({ name }) => name === chosen) ?? searches[0]);
  const { grid, pruning, dropped } = $derived(search);

  const distinct = <Value,>(values: Value[]): Value[] => [...new Set(values)];
  const alphas = $derived(distinct(grid.map(({ alpha }) => alpha)).sort());
  const rounds = $derived(distinct(pruning.map(({ round }) => round)).slice(1));
  const tables = () => searchTables(searches.map(({ name, search }) => [{ fit: name }, search]));
</script>

{#snippet cell(trial: GridTrial | PruningTrial | undefined)}
  <td class={{ best: trial?.chosen }}>{trial ? fixed(trial.loss, 4) : ''}</td>
{/snippet}

<label class="row small">
  Search of
  <select value={name} onchange={(event) => (chosen = event.currentTarget.value)}>
    {#each searches as { name } (name)}<option>{name}</option>{/each}
  </select>
  <span class="muted">
    Each fit searches within its own training responses. The validation loss counts scores and times alike.
  </span>
</label>

<div class="columns top">
  {#if grid.length > 0}
    <TableCard title="Grid search" name="grid" records={() => tables().grid} note="The lowest loss is chosen.">
      <thead>
        <tr>
          <th>Experts</th>{#each alphas as alpha (alpha)}<th>{alphas.length > 1 ? `α = ${alpha}` : 'Loss'}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each EXPERT_COUNTS as experts (experts)}
          <tr>
            <th scope="row">{experts}</th>
            {#each alphas as alpha (alpha)}
              {@render cell(grid.find((trial) => trial.experts === experts && trial.alpha === alpha))}
            {/each}
          </tr>
        {/each}
      </tbody>
    </TableCard>
  {/if}
  {#if pruning.length > 0}
    <TableCard
      title="Pruning of text features"
      name="pruning"
      records={() => tables().pruning}
      note="With every feature the loss is {fixed(pruning[0].loss, 4)}. Dropped: {dropped
        .map((kind) => FEATURE_LABELS[kind].toLowerCase())
        .join(', ') || 'none'}."
    >
      <thead>
        <tr>
          <th>Without</th>{#each rounds as round (round)}<th>Round {round}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each distinct(pruning.flatMap(({ without }) => without ?? [])) as kind (kind)}
          <tr>
            <th scope="row">{FEATURE_LABELS[kind]}</th>
            {#each rounds as round (round)}
              {@render cell(pruning.find((trial) => trial.round === round && trial.without === kind))}
            {/each}
          </tr>
        {/each}
      </tbody>
    </TableCard>
  {/if}
</div>
