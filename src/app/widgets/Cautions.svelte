<script lang="ts">
  const { cautions }: { cautions: string[] } = $props();

  /** They come gravest first, and more than this would push the results out of sight. */
  const ALWAYS_SHOWN = 2;
  const folded = $derived(cautions.length > ALWAYS_SHOWN + 1 ? cautions.slice(ALWAYS_SHOWN) : []);
</script>

{#if cautions.length > 0}
  <section class="notice" aria-label="Cautions">
    {#each cautions.slice(0, cautions.length - folded.length) as caution (caution)}<p>{caution}</p>{/each}
    {#if folded.length > 0}
      <details>
        <summary>{folded.length} more cautions</summary>
        {#each folded as caution (caution)}<p>{caution}</p>{/each}
      </details>
    {/if}
  </section>
{/if}

<style>
  :is(p, summary) + p,
  details {
    margin-top: 4px;
  }
</style>
