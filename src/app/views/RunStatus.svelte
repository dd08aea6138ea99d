<script lang="ts">
  import { percent } from '../../report/format';
  import type { Run } from '../state/run.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';

  const { run, detail, onstop }: { run: Pick<Run, 'activity' | 'done'>; detail: string; onstop: () => void } = $props();
</script>

<div class="row spread">
  <div>
    <h1 aria-live="polite">{run.activity}…</h1>
    <p class="muted">{detail || '\u00a0'}</p>
  </div>
  <button class="button" onclick={onstop}>Stop</button>
</div>

<div class="overall">
  <ProgressBar label="Progress" done={run.done} />
  <span class="small muted">{run.done === null ? '' : percent(run.done)}</span>
</div>
<!-- In quarters, or a screen reader would never stop talking. -->
<p class="spoken" aria-live="polite">{run.done ? `${25 * Math.floor(4 * run.done)}% so far` : ''}</p>

<style>
  .overall {
    display: grid;
    height: 20px;
    grid-template-columns: 1fr 3em;
    align-items: center;
    text-align: right;
  }
</style>
