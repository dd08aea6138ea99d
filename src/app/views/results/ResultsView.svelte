<script lang="ts">
  import { ENGINE_LABELS } from '../../../models/deep/engine';
  import type { Results } from '../../session/session';
  import type { Run } from '../../state/run.svelte';
  import DownloadButton from '../../widgets/DownloadButton.svelte';
  import AccuracyTab from './AccuracyTab.svelte';
  import GatesTab from './GatesTab.svelte';
  import QuestionsTab from './QuestionsTab.svelte';
  import StudentsTab from './StudentsTab.svelte';

  const TABS = ['Accuracy', 'Students', 'Questions', 'Gates'] as const;

  const { results }: { results: Results & { run: Run } } = $props();
  const { summary, evaluation, downloads, run } = $derived(results);
  const timed = $derived(results.estimates.items.some((item) => !Number.isNaN(item.timeIntensity)));
  const method = $derived(
    [summary.model.toUpperCase(), results.encoder, ENGINE_LABELS[summary.engine], `seed ${summary.seed}`].filter(
      Boolean,
    ),
  );
  let tab = $state<(typeof TABS)[number]>('Accuracy');
</script>

<div class="row spread top-line">
  <div class="row title">
    <h1>Results</h1>
    <p class="small muted">{method.join(' · ')}</p>
  </div>
  <div class="row">
    <DownloadButton file={downloads.persons} label="Students CSV" />
    <DownloadButton file={downloads.items} label="Questions CSV" />
    <DownloadButton file={downloads.summary} label="Summary JSON" />
  </div>
</div>

<nav class="row" aria-label="Results">
  {#each TABS as name (name)}
    <button aria-current={tab === name ? 'page' : undefined} onclick={() => (tab = name)}>{name}</button>
  {/each}
</nav>

{#if !summary.converged || !evaluation.converged}
  <p class="notice">Training did not converge: the validation loss was still falling at the last epoch allowed.</p>
{/if}
{#each run.notes as note (note)}<p class="notice">{note}</p>{/each}

{#if tab === 'Accuracy'}
  <AccuracyTab {evaluation} {summary} fits={run.fits} {timed} />
{:else if tab === 'Students'}
  <StudentsTab persons={results.estimates.persons} {timed} />
{:else if tab === 'Questions'}
  <QuestionsTab items={results.estimates.items} attention={results.attention} {timed} />
{:else}
  <GatesTab {summary} {timed} />
{/if}

<style>
  .top-line {
    margin-block: -6px -12px;
  }
  .title {
    align-items: baseline;
    gap: 14px;
  }
  nav {
    gap: 0 24px;
    border-bottom: 1px solid var(--line-strong);
  }
  nav button {
    margin-bottom: -1px;
    padding: 8px 2px;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 550;
  }
  nav [aria-current] {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
