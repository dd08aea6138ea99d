<script lang="ts">
  /** `done` is null when it cannot be told. */
  const { label, done }: { label: string; done: number | null } = $props();
</script>

{#if done === null}
  <progress aria-label={label}></progress>
{:else}
  <progress aria-label={label} value={done}></progress>
{/if}

<style>
  progress {
    width: 100%;
    height: 8px;
  }
  progress[value] {
    overflow: hidden;
    border: 0;
    border-radius: 4px;
    appearance: none;
    background: var(--line);
  }
  progress[value]::-webkit-progress-bar {
    background: var(--line);
  }
  progress[value]::-webkit-progress-value {
    background: var(--accent);
  }
  progress[value]::-moz-progress-bar {
    background: var(--accent);
  }
  @media (prefers-reduced-motion) {
    progress:indeterminate {
      border: 0;
      appearance: none;
      background: repeating-linear-gradient(90deg, var(--accent) 0 12px, var(--line) 0 24px);
    }
    progress:indeterminate::-webkit-progress-bar {
      background: none;
    }
    progress:indeterminate::-moz-progress-bar {
      background: none;
    }
  }
</style>
