<script lang="ts">
  const { figures, least = 96 }: { figures: [label: string, value: string][]; least?: number } = $props();
</script>

<dl class="columns" style:--least="{least / 16}rem">
  {#each figures as [label, value] (label)}
    <div>
      <dt class="small muted">{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  /* The values stay level where a label wraps. */
  div {
    display: grid;
    align-content: space-between;
  }
  dd {
    font-size: 1.5rem;
    font-weight: 620;
    letter-spacing: -0.02em;
  }
</style>
