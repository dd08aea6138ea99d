<script lang="ts">
  import { formatMegabytes, type CatalogueEntry } from '../../../text/catalogue';
  import Dialog from '../../widgets/Dialog.svelte';

  const { model, onagree, ondecline }: { model: CatalogueEntry; onagree: () => void; ondecline: () => void } = $props();
  const size = $derived(formatMegabytes(model.bytes));
</script>

<Dialog title="Download {model.label}?" onclose={ondecline}>
  <p>
    It is <strong>{size}</strong>, comes from huggingface.co, and is kept in this browser so that you download it once.
  </p>
  <p class="muted">Only the encoder’s files are requested. None of your questions or responses is sent.</p>
  <p class="small muted"><code>{model.id}</code> at revision <code>{model.revision.slice(0, 7)}</code></p>
  {#snippet actions()}
    <button class="button" onclick={ondecline}>Not now</button>
    <button class="button primary" onclick={onagree}>Download {size} and start</button>
  {/snippet}
</Dialog>
