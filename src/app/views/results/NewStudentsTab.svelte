<script lang="ts">
  import type { ModelName } from '../../../models/catalogue';
  import type { Workspace } from '../../state/workspace.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import FileButton from '../../widgets/FileButton.svelte';
  import StudentsTab from './StudentsTab.svelte';

  const { workspace, model, scoringFile }: { workspace: Workspace; model: ModelName; scoringFile: string } = $props();
  const scored = $derived(workspace.newStudents);

  $effect(() => {
    workspace.scoring = true;
    return () => (workspace.scoring = false);
  });
</script>

<section class="card row spread">
  <div>
    <h2>{scored ? `Scores for ${scored.name}` : 'Score students who sat later'}</h2>
    <p class="small muted">
      Drop their responses to these questions. Nothing is fitted again, so everyone is on the same scale, and no earlier
      score moves.
    </p>
  </div>
  <div class="row">
    <DownloadButton name="model.json" contents={() => scoringFile} label="Scoring model" />
    {#if scored}<DownloadButton name="new-persons.csv" contents={() => scored.csv} label="New students CSV" />{/if}
    <FileButton label="Choose responses" primary={!scored} onchoose={(files) => workspace.scoreStudents(files)} />
  </div>
</section>
{#if scored}
  {#each scored.notes as note (note)}<p class="notice">{note}</p>{/each}
  {#key scored}<StudentsTab estimates={scored.estimates} {model} cohort="the fitted group" />{/key}
{/if}
