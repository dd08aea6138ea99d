<script lang="ts">
  import { percent } from '../format';
  import type { FitProgress, Run } from '../state/run.svelte';

  const { run, onstop }: { run: Run; onstop: () => void } = $props();
  const chart = import('./LossCurve.svelte');

  function status({ done, epochs }: FitProgress): string {
    const last = epochs.at(-1);
    if (done === 1) return 'Done';
    return last ? `${last.stage === 'final' ? 'Final epoch' : 'Epoch'} ${last.epoch}` : 'Waiting';
  }
</script>

<div class="row spread">
  <div aria-live="polite">
    <h1>{run.activity}…</h1>
    <p class="muted">{run.detail || '\u00a0'}</p>
  </div>
  <button class="button" onclick={onstop}>Stop</button>
</div>

<div class="overall">
  {#if run.done === null}
    <progress aria-label="Progress"></progress>
  {:else}
    <progress aria-label="Progress" value={run.done}></progress>
  {/if}
  <span class="small muted">{run.done === null ? '' : percent(run.done)}</span>
</div>

{#each run.notes as note (note)}<p class="notice">{note}</p>{/each}

{#if run.fits.length > 0}
  <div class="panels">
    <section class="card stack curve">
      {#await chart then { default: LossCurve }}<LossCurve fits={run.fits} height={360} />{/await}
    </section>
    <section class="card stack fits">
      <h2>Fits</h2>
      {#each run.fits as fit (fit.name)}
        <div class="small">
          <div class="row spread"><span>{fit.name}</span><span class="muted">{status(fit)}</span></div>
          <progress aria-label={fit.name} value={fit.done}></progress>
        </div>
      {/each}
    </section>
  </div>
{/if}

<style>
  .overall {
    display: grid;
    height: 20px;
    grid-template-columns: 1fr 40px;
    align-items: center;
    text-align: right;
  }
  progress {
    width: 100%;
    height: 8px;
  }
  progress[value] {
    overflow: hidden;
    border: 0;
    border-radius: 4px;
    appearance: none;
    background: var(--line);
  }
  progress[value]::-webkit-progress-bar {
    background: var(--line);
  }
  progress[value]::-webkit-progress-value {
    background: var(--accent);
  }
  progress[value]::-moz-progress-bar {
    background: var(--accent);
  }
  .panels {
    display: flex;
    flex-wrap: wrap;
    gap: 16px;
  }
  .curve {
    flex: 4 1 420px;
  }
  .fits {
    flex: 1 1 200px;
  }
</style>
