<script lang="ts">
  import { lossCurve } from '../../charts/loss-curve';
  import type { FitState } from '../state/run.svelte';
  import Chart from '../widgets/Chart.svelte';

  const { fits, height }: { fits: FitState[]; height: number } = $props();
</script>

<h2>Loss</h2>
<Chart options={lossCurve(fits.map(({ epochs }) => epochs))} {height} label="Loss by epoch" />
