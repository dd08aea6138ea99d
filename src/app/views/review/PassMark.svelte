<script lang="ts">
  import { marks } from '../../../report/format';
  import type { ReviewState } from '../../state/review.svelte';

  const { reviewing }: { reviewing: ReviewState } = $props();
  const { passMark } = $derived(reviewing.options);
  const shown = $derived(passMark === null ? '' : marks(100 * passMark));

  const total = $derived(reviewing.stale ? NaN : (reviewing.result?.students.grades.commonTotal ?? NaN));

  function change(input: HTMLInputElement): void {
    if (input.reportValidity()) reviewing.set({ passMark: input.value === '' ? null : input.valueAsNumber / 100 });
    else input.value = shown;
  }
</script>

<label class="small">
  Pass mark
  <input
    type="number"
    min="1"
    max="100"
    step="any"
    placeholder="None"
    value={shown}
    onchange={({ currentTarget }) => change(currentTarget)}
  />
  %
</label>
{#if passMark !== null && total > 0}<span class="small muted">
    {marks(passMark * total)} of {marks(total)} marks
  </span>{/if}

<style>
  input {
    width: 5rem;
    margin-left: 4px;
  }
</style>
