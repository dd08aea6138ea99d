<script lang="ts">
  import Icon from './Icon.svelte';
  import { useSave } from './save';

  interface Props {
    name: string;
    contents: () => string;
    /** Without one it is a small link that shows the file's type. */
    label?: string;
  }

  const { name, contents, label }: Props = $props();
  const save = useSave();
</script>

<button
  class={label ? 'button' : 'compact muted'}
  aria-label={label ?? `Download ${name}`}
  onclick={() => save(name, contents())}
>
  <Icon name="download" size={label ? 15 : 13} />
  {label ?? name.split('.').at(-1)!.toUpperCase()}
</button>

<style>
  .compact {
    min-height: 24px;
    font-size: var(--least-text);
    font-weight: 550;
    white-space: nowrap;
  }
  .compact:hover {
    color: var(--accent);
  }
</style>
