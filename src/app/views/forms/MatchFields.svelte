<script lang="ts">
  import { untrack } from 'svelte';
  import { AIMS, MATCHES } from '../../../analysis/assembly/request';
  import { MATCH_NAMES } from '../../../report/assembly/words';
  import type { Draft } from '../../state/forms-draft';
  import NumberField from './NumberField.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();
  const open = untrack(() => MATCHES.some((match) => draft.tolerances[match] !== null));
</script>

<details class="card" {open}>
  <summary>Expert settings</summary>
  <p class="small muted">
    The widest gap between two forms. One that you set must be met. Otherwise the forms are matched as closely as they
    can be, aiming at the figure shown.
  </p>
  <div class="columns" style:--least="9.5rem">
    {#each MATCHES as match (match)}
      <NumberField
        label="Gap in {MATCH_NAMES[match]}"
        unit={match === 'score' ? 'points' : '%'}
        step="any"
        placeholder={String(100 * AIMS[match])}
        bind:value={draft.tolerances[match]}
      />
    {/each}
    <NumberField label="Seed" bind:value={draft.seed} />
  </div>
</details>

<style>
  summary {
    font-weight: 600;
  }
  p {
    margin: 10px 0;
  }
</style>
