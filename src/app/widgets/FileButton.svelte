<script lang="ts">
  interface Props {
    label: string;
    primary?: boolean;
    folder?: boolean;
    disabled?: boolean;
    onchoose: (files: File[]) => void;
  }

  const { label, primary = false, folder = false, disabled = false, onchoose }: Props = $props();
  let input: HTMLInputElement;

  function choose(): void {
    onchoose([...(input.files ?? [])]);
    // So that choosing the same file again, once mended, is still a change.
    input.value = '';
  }
</script>

<button type="button" class={['button', { primary }]} {disabled} onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" hidden multiple webkitdirectory={folder || undefined} onchange={choose} />
