<script lang="ts">
  import type { Pending } from '../state/intake.svelte';
  import FileButton from '../widgets/FileButton.svelte';

  const { pending, disabled, ondismiss }: { pending: Pending; disabled: boolean; ondismiss: () => void } = $props();
</script>

<section class="card stack" aria-label="A question about your files">
  <h2>One thing is unclear</h2>
  {#key pending}<p data-arrival>{pending.question}</p>{/key}
  <div class="row">
    {#each pending.answers as { label, choices }, index (index)}
      <button class="button" {disabled} onclick={() => pending.resume([], choices)}>{label}</button>
    {/each}
    <FileButton
      label="Add a file"
      primary={pending.answers.length === 0}
      {disabled}
      onchoose={(files) => pending.resume(files, {})}
    />
    <button class="link" {disabled} onclick={ondismiss}>Cancel</button>
  </div>
</section>

<style>
  section {
    border-color: var(--accent);
    overflow-wrap: anywhere;
  }
</style>
