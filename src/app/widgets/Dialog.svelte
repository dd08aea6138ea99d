<script lang="ts">
  import type { Snippet } from 'svelte';

  const {
    title,
    onclose,
    children,
    actions,
  }: { title: string; onclose: () => void; children: Snippet; actions: Snippet } = $props();
  const id = $props.id();
</script>

<dialog class="card" aria-labelledby={id} {onclose} {@attach (dialog) => dialog.showModal()}>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
    <div class="row actions">{@render actions()}</div>
  </div>
</dialog>

<style>
  dialog {
    width: 32rem;
    padding: 24px;
    color: inherit;
    overflow-wrap: anywhere;
    --gap: 12px;
  }
  dialog::backdrop {
    background: #0b151899;
  }
  h2 {
    font-size: 1.15rem;
  }
  .actions {
    justify-content: end;
  }
</style>
