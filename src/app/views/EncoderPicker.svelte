<script lang="ts">
  import { ENCODERS, formatMegabytes } from '../../text/catalogue';
  import type { EncoderChoice } from '../session/text-source';
  import { NO_ENCODER, type Workspace } from '../state/workspace.svelte';
  import FileButton from '../widgets/FileButton.svelte';

  const { workspace }: { workspace: Workspace } = $props();
  const { stored, folder } = $derived(workspace);
</script>

{#snippet option(choice: EncoderChoice, summary: string, cost: string)}
  {const checked = $derived(workspace.encoder.kind === choice.kind && workspace.encoder.label === choice.label)}
  <label class={['option', { checked }]}>
    <span class="title">
      <input type="radio" name="encoder" {checked} onchange={() => (workspace.encoder = choice)} />
      {choice.label}
    </span>
    <span class="small muted">{summary}</span>
    <span class="small cost">{cost}</span>
  </label>
{/snippet}

<div class="columns options" role="radiogroup" aria-label="Text encoder">
  {@render option(
    NO_ENCODER,
    'Classical features only: length, symbols, parts of speech and reading ease.',
    'No download',
  )}
  {#each ENCODERS as model (model.id)}
    {const cost = $derived(
      stored.encoders.includes(model.id) ? 'Already downloaded' : `${formatMegabytes(model.bytes)} download`,
    )}
    {@render option({ kind: 'hub', label: model.label, model }, model.summary, cost)}
  {/each}
  {#if folder}{@render option(folder, 'The encoder in the folder that you chose.', 'No download')}{/if}
</div>

<div class="row spread">
  <label class="small">
    <input type="checkbox" bind:checked={workspace.keepTokenStates} disabled={workspace.encoder.kind === 'none'} />
    Keep the encoded text in this browser for next time.
    <span class="muted">It includes the questions, so not on a shared computer.</span>
  </label>
  <FileButton label="Use an encoder from a folder" folder onchoose={(files) => workspace.chooseFolder(files)} />
</div>

{#if stored.encoders.length > 0 || stored.tokenStates > 0}
  <p class="row small muted">
    Kept in this browser:
    {#if stored.encoders.length > 0}
      <button type="button" class="link" onclick={() => workspace.erase('encoders')}>
        Erase the downloaded encoders
      </button>
    {/if}
    {#if stored.tokenStates > 0}
      <button type="button" class="link" onclick={() => workspace.erase('tokenStates')}>Erase the encoded text</button>
    {/if}
  </p>
{/if}

<style>
  .options {
    --least: 190px;
    gap: 12px;
    margin-block: 4px;
  }
  .option {
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding: 14px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    cursor: pointer;
  }
  .checked {
    border-color: var(--accent);
    background: var(--accent-soft);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .title {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  input {
    margin: 0 4px 0 0;
    vertical-align: -1px;
  }
  .cost {
    margin-top: auto;
    font-weight: 550;
  }
</style>
