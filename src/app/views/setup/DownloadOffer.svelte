<script lang="ts">
  import { formatMegabytes, type CatalogueEntry } from '../../../text/catalogue';

  const { model, onagree, ondecline }: { model: CatalogueEntry; onagree: () => void; ondecline: () => void } = $props();
  const size = $derived(formatMegabytes(model.bytes));
</script>

<dialog class="card" aria-labelledby="offer-title" onclose={ondecline} {@attach (dialog) => dialog.showModal()}>
  <div class="stack">
    <h2 id="offer-title">Download {model.label}?</h2>
    <p>
      It is <strong>{size}</strong>, comes from huggingface.co, and is kept in this browser so that you download it
      once.
    </p>
    <p class="muted">Only the encoder’s files are requested. None of your questions or responses is sent.</p>
    <p class="small muted"><code>{model.id}</code> at revision <code>{model.revision.slice(0, 7)}</code></p>
    <div class="row actions">
      <button class="button" onclick={ondecline}>Not now</button>
      <button class="button primary" onclick={onagree}>Download {size} and start</button>
    </div>
  </div>
</dialog>

<style>
  dialog {
    width: 480px;
    padding: 24px;
    color: inherit;
    --gap: 12px;
  }
  dialog::backdrop {
    background: #0b151899;
  }
  h2 {
    font-size: 1.15rem;
  }
  .actions {
    justify-content: end;
  }
</style>
