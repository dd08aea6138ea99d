<script lang="ts">
  import type { Review } from '../../../analysis/review/review';
  import type { ReviewState } from '../../state/review.svelte';

  const { reviewing, review, person }: { reviewing: ReviewState; review: Review; person: number } = $props();
  const id = $derived(review.persons[person]);
  const byFile = $derived(review.extraTime[person] && !review.options.extraTime.includes(id));

  function mark(has: boolean): void {
    const others = reviewing.options.extraTime.filter((other) => other !== id);
    // Their page stays open even if their flag goes.
    reviewing.person = person;
    reviewing.set({ extraTime: has ? [...others, id] : others });
  }
</script>

<label class="small">
  <input
    type="checkbox"
    checked={byFile || reviewing.options.extraTime.includes(id)}
    disabled={byFile}
    onchange={({ currentTarget }) => mark(currentTarget.checked)}
  />
  Has extra time{byFile ? ', by your file' : ''}
</label>
