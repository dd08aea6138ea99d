<script lang="ts">
  import type { Workspace } from '../state/workspace.svelte';
  import DownloadOffer from './DownloadOffer.svelte';
  import EncoderPicker from './EncoderPicker.svelte';
  import ExpertSettings from './ExpertSettings.svelte';
  import TrainingProgress from './TrainingProgress.svelte';

  const { workspace }: { workspace: Workspace } = $props();

  function train(event: SubmitEvent): void {
    event.preventDefault();
    void workspace.train();
  }
</script>

{#if workspace.run}
  <TrainingProgress run={workspace.run} onstop={() => workspace.stop()} />
{:else}
  <!-- The session checks the settings, and can say what is wrong with one that is folded away. -->
  <form class="stack" novalidate onsubmit={train}>
    <div class="row spread">
      <div>
        <h1>Train {workspace.readsText ? 'MTDIRT-ETF' : 'MTDIRT'}</h1>
        <p class="muted">
          One fit on every response gives the estimates. More fits, each with some responses hidden, check the
          predictions.
        </p>
      </div>
      <button class="button primary">Start training</button>
    </div>
    {#if workspace.stopped}
      <p class="notice" role="status">
        Training was stopped. Your files{workspace.results ? ' and earlier results' : ''} are still here.
      </p>
    {/if}
    <section class="card stack">
      <h2>How should the questions’ text be read?</h2>
      {#if workspace.readsText}
        <EncoderPicker {workspace} />
      {:else if workspace.model === 'mtdirt'}
        <p class="muted">MTDIRT does not read the text. Choose MTDIRT-ETF below to use it.</p>
      {:else}
        <p class="muted">
          This exam has no question text, so there is nothing to choose. The network runs without its text experts, as
          MTDIRT.
        </p>
      {/if}
    </section>
    <ExpertSettings {workspace} />
  </form>
{/if}

{#if workspace.offer}
  <DownloadOffer
    model={workspace.offer}
    onagree={() => workspace.agreeToOffer()}
    ondecline={() => (workspace.offer = null)}
  />
{/if}
