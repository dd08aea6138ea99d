<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tabs: string[];
    label: string;
    current: string;
    /** What the current tab shows. */
    children: Snippet;
  }

  let { tabs, label, current = $bindable(), children }: Props = $props();
  const id = $props.id();
  const place = $derived(Math.max(0, tabs.indexOf(current)));

  function move(event: KeyboardEvent): void {
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    current = tabs.at(next % tabs.length)!;
    document.getElementById(`${id}-${tabs.indexOf(current)}`)!.focus();
  }
</script>

<div class="row" role="tablist" aria-label={label}>
  {#each tabs as tab, at (tab)}
    <button
      id="{id}-{at}"
      role="tab"
      aria-selected={at === place}
      aria-controls={id}
      tabindex={at === place ? 0 : -1}
      onclick={() => (current = tab)}
      onkeydown={move}
    >
      {tab}
    </button>
  {/each}
</div>
<div {id} class="stack" role="tabpanel" aria-labelledby="{id}-{place}">{@render children()}</div>

<style>
  .row {
    gap: 0 24px;
    margin-top: -8px;
    border-bottom: 1px solid var(--line-strong);
  }
  button {
    margin-bottom: -1px;
    padding: 6px 2px;
    color: var(--muted);
    font-weight: 550;
  }
  [aria-selected='true'] {
    padding-bottom: 3px;
    border-bottom: 3px solid;
    color: var(--accent);
  }
</style>
