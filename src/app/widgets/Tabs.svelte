<script lang="ts">
  let { tabs, label, current = $bindable() }: { tabs: string[]; label: string; current: string } = $props();
</script>

<nav class="row" aria-label={label}>
  {#each tabs as tab (tab)}
    <button aria-current={current === tab ? 'page' : undefined} onclick={() => (current = tab)}>{tab}</button>
  {/each}
</nav>

<style>
  nav {
    gap: 0 24px;
    margin-top: -12px;
    border-bottom: 1px solid var(--line-strong);
  }
  button {
    margin-bottom: -1px;
    padding: 8px 2px;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 550;
  }
  [aria-current] {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
