<script lang="ts">
  import type { ReviewState } from '../../state/review.svelte';

  const { reviewing }: { reviewing: ReviewState } = $props();
</script>

<!-- It floats over a review that is on show, so that nothing moves under the pointer. -->
<p class={['notice row', { floating: reviewing.result }]} role="status">
  {#if reviewing.activity}
    Updating the review. The tabs do not show your last change yet.
    <button class="link" onclick={() => reviewing.stop()}>Stop</button>
  {:else}
    {reviewing.result
      ? 'The tabs do not show your last change.'
      : 'The review was not finished. Your files are still here.'}
    <button class="link" onclick={() => reviewing.refresh()}>{reviewing.result ? 'Update' : 'Start again'}</button>
  {/if}
</p>

<style>
  .floating {
    position: fixed;
    z-index: 2;
    bottom: 16px;
    left: 50%;
    width: max-content;
    max-width: 92vw;
    border: 1px solid;
    translate: -50%;
  }
</style>
