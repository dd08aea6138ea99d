<script lang="ts">
  import type { Snippet } from 'svelte';
  import { needsText } from '../../../models/catalogue';
  import type { Job, Workspace } from '../../state/workspace.svelte';
  import DownloadOffer from './DownloadOffer.svelte';
  import EncoderPicker from './EncoderPicker.svelte';
  import ExpertSettings from './ExpertSettings.svelte';

  interface Props {
    workspace: Workspace;
    job: Job;
    title: string;
    summary: string;
    actions: Snippet;
    /** The choice of models, or of questions. */
    children: Snippet;
  }

  const { workspace, job, title, summary, actions, children }: Props = $props();
  const models = $derived(workspace.modelsOf(job));

  function start(event: SubmitEvent): void {
    event.preventDefault();
    void workspace.start(job);
  }
</script>

<!-- The workspace checks the settings, and can say what is wrong with one that is folded away. -->
<form class="stack" novalidate onsubmit={start}>
  <div class="row spread">
    <div>
      <h1>{title}</h1>
      <p class="muted">{summary}</p>
    </div>
    <div class="row">{@render actions()}</div>
  </div>
  {@render children()}
  {#if workspace.readsText(job)}
    <section class="card stack">
      <h2>How should the questions’ text be read?</h2>
      {#if job === 'train' && !models.some(needsText)}
        <p class="small muted">
          In this model, text helps to predict questions that few have answered. It changes neither ability nor
          difficulty, so you seldom need a download.
        </p>
      {/if}
      <EncoderPicker {workspace} />
    </section>
  {/if}
  {#if job !== 'forecast'}<ExpertSettings {workspace} {models} open={job === 'compare'} />{/if}
</form>

{#if workspace.offer}
  <DownloadOffer
    model={workspace.offer}
    onagree={() => workspace.agreeToOffer(job)}
    ondecline={() => (workspace.offer = null)}
  />
{/if}
