<script lang="ts">
  import type { Review } from '../../../../analysis/review/review';
  import { personsConcerned, TIME_TABLE_NOTE, timeColumnsOf } from '../../../../report/review/timing-tables';
  import type { ReviewState } from '../../../state/review.svelte';
  import SortableTable from '../../../widgets/SortableTable.svelte';
  import ExtraTime from '../ExtraTime.svelte';

  const { reviewing, review }: { reviewing: ReviewState; review: Review } = $props();
  const rows = $derived(personsConcerned(review));
  let picked = $state<number>();
  const selected = $derived(rows.find(({ person }) => person === picked) ?? null);
</script>

{#if rows.length > 0}
  <section class="card stack">
    <SortableTable
      {rows}
      columns={timeColumnsOf(review)}
      label="Students concerned"
      bind:selected={() => selected, (row) => (picked = row?.person)}
    />
    {#if selected}
      <div class="row">
        <b>{selected.id}</b>
        <ExtraTime {reviewing} {review} person={selected.person} />
      </div>
    {:else}
      <p class="small muted">Pick a student to mark them as having had extra time.</p>
    {/if}
    {#if review.timing.need}<p class="small muted">{TIME_TABLE_NOTE}</p>{/if}
  </section>
{/if}
