<script lang="ts">
  import { crossingColumns } from '../../../../report/review/students-rows';
  import { crossingsOf, describeRescoring } from '../../../../report/review/students-words';
  import type { ReviewState } from '../../../state/review.svelte';
  import SortableTable from '../../../widgets/SortableTable.svelte';

  const { reviewing }: { reviewing: ReviewState } = $props();
  const { rescoring } = $derived(reviewing);
  const { passMark } = $derived(reviewing.options);
  const rows = $derived(rescoring ? crossingsOf(rescoring) : []);
</script>

<!-- What all the decisions together do to the marks, as against the files. -->
{#if rescoring}
  <p class="small" role="status">{describeRescoring(rescoring, passMark)}</p>
  {#if rows.length > 0}
    <details>
      <summary class="small link">Who crosses the pass mark</summary>
      <div class="stack tight">
        <SortableTable {rows} columns={crossingColumns(passMark)} label="Across the pass mark" selected={null} />
      </div>
    </details>
  {/if}
{/if}

<style>
  div {
    margin-top: 10px;
  }
</style>
