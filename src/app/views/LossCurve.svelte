<script lang="ts">
  import { lossCurve } from '../../charts/loss-curve';
  import { COLOURS } from '../../charts/palette';
  import type { FitProgress } from '../state/run.svelte';
  import Chart from '../widgets/Chart.svelte';

  const { fits, height }: { fits: FitProgress[]; height: number } = $props();

  const DASHES = `repeating-linear-gradient(90deg, ${COLOURS.contrast} 0 3px, transparent 0 5.5px)`;
  const LEGEND = {
    Validation: COLOURS.main,
    Training: COLOURS.contrast,
    'Final training': DASHES,
    'Folds’ validation': COLOURS.rule,
  };
</script>

<div class="row spread">
  <h2>Loss</h2>
  <span class="row small muted">
    {#each Object.entries(LEGEND) as [label, colour] (label)}
      <span><span class="swatch" style:--colour={colour}></span>{label}</span>
    {/each}
  </span>
</div>
<Chart options={lossCurve(fits.map(({ epochs }) => epochs))} {height} label="Loss by epoch" />
