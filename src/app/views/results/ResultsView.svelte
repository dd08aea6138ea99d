<script lang="ts">
  import { untrack } from 'svelte';
  import { MODELS } from '../../../models/catalogue';
  import { ENGINE_LABELS } from '../../../models/deep/engine';
  import { unconverged } from '../../../report/warnings';
  import type { Results } from '../../../jobs/results';
  import type { Run } from '../../state/run.svelte';
  import type { Workspace } from '../../state/workspace.svelte';
  import Cautions from '../../widgets/Cautions.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import Tabs from '../../widgets/Tabs.svelte';
  import SearchTables from '../SearchTables.svelte';
  import AccuracyTab from './AccuracyTab.svelte';
  import ChainsTab from './ChainsTab.svelte';
  import GatesTab from './GatesTab.svelte';
  import NewStudentsTab from './NewStudentsTab.svelte';
  import QuestionsTab from './QuestionsTab.svelte';
  import StudentsTab from './StudentsTab.svelte';

  const { workspace, results }: { workspace: Workspace; results: Results & { run: Run } } = $props();
  const { summary, evaluation, estimates, traces, downloads, run } = $derived(results);
  const tabs = $derived([
    ...(evaluation.folds.length > 0 ? ['Accuracy'] : []),
    ...['Students', 'Questions'],
    ...(results.scoringFile ? ['New students'] : []),
    ...(summary.gates ? ['Gates'] : []),
    ...(run.searches.length > 0 ? ['Search'] : []),
    ...(traces ? ['Chains'] : []),
  ]);
  const warnings = $derived([
    ...unconverged([summary], 'all responses'),
    ...unconverged(
      evaluation.folds.map((fold) => fold.fit!),
      'folds',
    ),
  ]);
  let tab = $state(untrack(() => tabs[0]));
</script>

<div class="row spread">
  <div class="row title">
    <h1>Results</h1>
    <p class="small muted">{[MODELS[summary.model].label, ...run.method, ENGINE_LABELS[summary.engine]].join(' · ')}</p>
  </div>
  <div class="row">
    <DownloadButton name="persons.csv" contents={() => downloads.persons} label="Students CSV" />
    <DownloadButton name="items.csv" contents={() => downloads.items} label="Questions CSV" />
    <DownloadButton name="fit.json" contents={() => downloads.summary} label="Summary JSON" />
  </div>
</div>

<Tabs {tabs} label="Results" bind:current={tab}>
  {#if !evaluation.pooled}
    <p class="notice" role="status">
      The estimates are complete, but they have not been tested on every fold. Train again to test them.
    </p>
  {/if}
  {#each [...warnings, ...run.notes] as note (note)}<p class="notice">{note}</p>{/each}
  {#if tab !== 'New students'}<Cautions cautions={estimates.cautions} />{/if}

  {#if tab === 'Students'}
    <StudentsTab {estimates} model={summary.model} />
  {:else if tab === 'Questions'}
    <QuestionsTab {estimates} model={summary.model} attention={results.attention} />
  {:else if tab === 'New students'}
    <NewStudentsTab {workspace} {results} />
  {:else if tab === 'Gates'}
    <GatesTab {summary} />
  {:else if tab === 'Search'}
    <SearchTables searches={run.searches} />
  {:else if tab === 'Chains'}
    <ChainsTab {summary} traces={traces!} items={estimates.items} />
  {:else}
    <AccuracyTab {evaluation} {summary} fits={run.fits} />
  {/if}
</Tabs>
