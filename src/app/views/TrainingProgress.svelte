<script lang="ts">
  import type { Run } from '../state/run.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import RunStatus from './RunStatus.svelte';

  const { run, onstop }: { run: Run; onstop: () => void } = $props();
  const chart = import('./LossCurve.svelte');
</script>

<RunStatus {run} detail={run.detail} {onstop} />
{#each run.notes as note (note)}<p class="notice">{note}</p>{/each}

{#if run.fits.length > 0}
  <div class="panels">
    {#if run.fits.some(({ epochs }) => epochs.length > 0)}
      <section class="card stack curve">
        {#await chart then { default: LossCurve }}<LossCurve fits={run.fits} height={360} />{/await}
      </section>
    {/if}
    <section class="card stack fits">
      <h2>Fits</h2>
      {#each run.fits as { name, status, done } (name)}
        <div class="small">
          <div class="row spread"><span>{name}</span><span class="muted">{status || 'Waiting'}</span></div>
          <ProgressBar label={name} {done} />
        </div>
      {/each}
    </section>
  </div>
{/if}

<style>
  .panels {
    display: flex;
    flex-wrap: wrap;
    gap: 16px;
  }
  .curve {
    flex: 4 1 420px;
  }
  .fits {
    flex: 1 1 240px;
  }
</style>
