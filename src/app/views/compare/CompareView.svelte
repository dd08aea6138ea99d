<script lang="ts">
  import type { Workspace } from '../../state/workspace.svelte';
  import ModelPicker from '../setup/ModelPicker.svelte';
  import SetupForm from '../setup/SetupForm.svelte';
  import ComparisonResults from './ComparisonResults.svelte';

  const { workspace }: { workspace: Workspace } = $props();
</script>

{#if workspace.comparing && !workspace.settingUp}
  <ComparisonResults {workspace} run={workspace.comparing} />
{:else}
  <SetupForm
    {workspace}
    job="compare"
    title="Compare models"
    summary="Every model is trained and tested on the same folds, beside a baseline of student and question means."
  >
    {#snippet actions()}
      {#if workspace.comparing}
        <button type="button" class="button" onclick={() => (workspace.settingUp = false)}>
          Back to the last comparison
        </button>
      {/if}
      <button class="button primary" disabled={workspace.compared.length === 0}>Start comparison</button>
    {/snippet}
    <ModelPicker
      title="Models"
      type="checkbox"
      contents={workspace.contents}
      chosen={workspace.compared}
      onpick={(model) => workspace.toggleCompared(model)}
    />
  </SetupForm>
{/if}
