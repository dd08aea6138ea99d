<script lang="ts">
  const { figures }: { figures: [label: string, value: string][] } = $props();
</script>

<dl class="columns">
  {#each figures as [label, value] (label)}
    <div>
      <dt class="small muted">{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    --least: 96px;
  }
  dd {
    font-size: var(--size, 1.5rem);
    font-weight: 620;
    letter-spacing: -0.02em;
  }
</style>
