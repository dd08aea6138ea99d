<script lang="ts">
  import type { Workspace } from '../../state/workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const { project, keeping, preview } = $derived(workspace);
  const atRisk = $derived(project.unsaved && !keeping.upToDate);
  const status = $derived(project.saving ? 'Saving…' : atRisk ? 'Unsaved' : project.unsaved ? 'Kept here' : 'Saved');
</script>

{#if preview}
  <span class="status muted">
    {#if preview.simulated}<span class="caution">Simulated sample</span> ·{/if}
    <span class={{ caution: atRisk }} aria-live="polite">{status}</span>
  </span>
{/if}

<style>
  .status {
    display: block;
    font-size: 0.8125rem;
    font-weight: 500;
    letter-spacing: 0;
    white-space: nowrap;
  }
  .caution {
    color: var(--caution);
    font-weight: 600;
  }
</style>
