<script lang="ts">
  import { hasMarkup } from '../../text/html';
  import { reachable } from './focus';
  import { typesetWithin } from './typeset';

  const { text }: { text: string } = $props();

  async function show(holder: HTMLElement, source: string): Promise<void> {
    // Where lines do not wrap, the text is a clipped preview.
    const oneLine = getComputedStyle(holder).whiteSpace === 'nowrap';
    const formatter = hasMarkup(source) ? await import('./rich-text').catch(() => null) : null;
    holder.replaceChildren(formatter?.richText(source, oneLine) ?? source);
    typesetWithin(holder, oneLine);
    holder.querySelectorAll('pre').forEach(reachable);
  }
</script>

{#key text}<span class="item-text" {@attach (holder) => void show(holder, text)}></span>{/key}

<style>
  .item-text :global {
    .katex {
      font-size: 1.1em;
    }
    /* A formula's own colour was chosen for white paper. */
    .katex [style*='color'] {
      -webkit-text-fill-color: color-mix(in srgb, currentColor 60%, var(--ink));
    }
    :is(p, ul, ol, dl, pre, table, blockquote, figure) {
      margin: 0.5em 0;
    }
    > :first-child {
      margin-top: 0;
    }
    > :last-child {
      margin-bottom: 0;
    }
    :is(ul, ol, blockquote) {
      padding-left: 1.5em;
    }
    ul {
      list-style: disc;
    }
    .heading {
      font-weight: 650;
    }
    pre {
      padding: 6px 10px;
      overflow-x: auto;
      border-radius: 6px;
      background: var(--sunken);
      font-size: 0.85em;
    }
    table {
      width: auto;
    }
    table :is(tr > th, tr > td):nth-child(n) {
      padding: 3px 10px;
      border: 1px solid var(--line);
      overflow-wrap: normal;
      text-align: left;
    }
    .image {
      padding: 0 6px;
      border: 1px dashed var(--line-strong);
      border-radius: 5px;
      color: var(--muted);
      font-size: 0.85em;
    }
  }
</style>
