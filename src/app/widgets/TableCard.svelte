<script lang="ts">
  import type { Snippet } from 'svelte';
  import { recordsCsv, type Records } from '../../report/csv';
  import DownloadButton from './DownloadButton.svelte';
  import { reachable } from './focus';

  interface Props {
    title: string;
    /** The file's name, less its extension. */
    name: string;
    records: () => Records;
    /** The table's head and body. */
    children: Snippet;
    aside?: Snippet;
    note?: string;
  }

  const { title, name, records, children, aside, note }: Props = $props();
</script>

<section class="card stack">
  <div class="row spread">
    <h2>{title}</h2>
    <span class="row small muted">
      {@render aside?.()}
      <DownloadButton name="{name}.csv" contents={() => recordsCsv(records())} />
    </span>
  </div>
  <div class="scroll" {@attach reachable}><table aria-label={title}>{@render children()}</table></div>
  {#if note}<p class="small muted">{note}</p>{/if}
</section>

<style>
  span {
    gap: 16px;
  }
  table :global(td) {
    white-space: nowrap;
  }
</style>
