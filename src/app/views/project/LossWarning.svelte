<script lang="ts">
  import type { ProjectState, Warning } from '../../state/project.svelte';
  import Dialog from '../../widgets/Dialog.svelte';

  const { project, warning }: { project: ProjectState; warning: Warning } = $props();

  async function saveFirst(): Promise<void> {
    const { answer } = warning;
    if (!project.saving) answer(await project.save());
  }
</script>

<Dialog title={warning.title} onclose={() => warning.answer(false)}>
  <p>{warning.savable ? 'This is not saved, and would be lost:' : 'This would be lost:'}</p>
  <ul>
    {#each warning.losses as loss (loss)}<li>{loss}</li>{/each}
  </ul>
  {#snippet actions()}
    <button class="button" onclick={() => warning.answer(false)}>Cancel</button>
    <button class="button" onclick={() => warning.answer(true)}>Discard and go on</button>
    {#if warning.savable}<button class="button primary" onclick={saveFirst}>
        {project.saving ? 'Saving…' : 'Save and go on'}
      </button>{/if}
  {/snippet}
</Dialog>
