<script lang="ts">
  import { EXTENSION } from '../../../project/recognise';
  import type { Workspace } from '../../state/workspace.svelte';
  import Icon from '../../widgets/Icon.svelte';
  import BrowserStorage from './BrowserStorage.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const { project, preview } = $derived(workspace);
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: EXTENSION, onchange: open });

  function open(): void {
    const [file] = input.files!;
    if (file) void workspace.intake.openProject(file.name, file);
    input.value = '';
  }
</script>

<button class="button" disabled={workspace.busy} onclick={() => input.click()}>Open project</button>
{#if preview}
  <button class="button" aria-disabled={project.saving} onclick={() => project.saving || project.save()}>
    Save project
  </button>
  <button class="lock" popovertarget="privacy" aria-label="Privacy and erasing" title="Privacy and erasing">
    <Icon name="lock" size={20} />
  </button>
  <div id="privacy" class="card" popover>
    <div class="stack">
      <p><strong>Your questions and responses stay on this computer.</strong></p>
      <BrowserStorage keeping={workspace.keeping} />
    </div>
  </div>
{/if}

<style>
  .button {
    padding: 5px 10px;
  }
  .lock {
    display: flex;
    padding: 6px;
    border-radius: 50%;
  }
  .lock:hover {
    background: var(--accent-soft);
  }
  [popover] {
    inset: 3.75rem max(12px, 50vw - 39rem) auto auto;
    width: min(26rem, 100vw - 24px);
    color: var(--ink);
    box-shadow: 0 8px 24px #0b151833;
  }
</style>
