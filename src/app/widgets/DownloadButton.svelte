<script lang="ts">
  import Icon from './Icon.svelte';

  const { file, label }: { file: File; label: string } = $props();

  function download(): void {
    const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    URL.revokeObjectURL(link.href);
  }
</script>

<button class="button" onclick={download}><Icon name="download" /> {label}</button>
