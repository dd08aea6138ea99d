<script lang="ts">
  import { MODELS } from '../../models/catalogue';
  import type { Workspace } from '../state/workspace.svelte';
  import ModelPicker from './setup/ModelPicker.svelte';
  import SetupForm from './setup/SetupForm.svelte';
  import TrainingProgress from './TrainingProgress.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const run = $derived(workspace.run ?? workspace.stopped);
</script>

{#if workspace.run}
  <TrainingProgress run={workspace.run} onstop={() => workspace.stop()} />
{:else}
  <SetupForm
    {workspace}
    job="train"
    title="Train {MODELS[workspace.settings.model].label}"
    summary="One fit on every response gives the estimates. More fits, each with some responses hidden, check the predictions."
  >
    {#snippet actions()}<button class="button primary">Start training</button>{/snippet}
    {#if workspace.stopped}
      <p class="notice" role="status">
        Training was stopped. Your files{workspace.results ? ' and earlier results' : ''} are still here.
      </p>
    {/if}
    <ModelPicker
      title="Model"
      type="radio"
      contents={workspace.contents}
      chosen={[workspace.settings.model]}
      onpick={(model) => (workspace.settings.model = model)}
    />
  </SetupForm>
{/if}

{#if run?.searches.length}
  {#await import('./SearchTables.svelte') then { default: SearchTables }}<SearchTables
      searches={run.searches}
    />{/await}
{/if}
