<script lang="ts">
  import { splitFormulas, type Formula } from '../../text/formulas';

  const { text }: { text: string } = $props();

  /** The source stands until KaTeX arrives, and stays if it is not valid. KaTeX's defaults allow no links or images. */
  async function typeset(holder: HTMLElement, { latex, display }: Formula): Promise<void> {
    const [{ default: katex }] = await Promise.all([import('katex'), import('katex/dist/katex.min.css')]);
    const typeset = document.createElement('span');
    katex.render(latex, typeset, { displayMode: display, strict: false, maxSize: 10 });
    holder.replaceChildren(typeset);
  }

  function show(holder: HTMLElement, formula: Formula): void {
    holder.textContent = text.slice(formula.start, formula.end);
    typeset(holder, formula).catch(() => holder.classList.add('muted'));
  }
</script>

{#key text}
  {#each splitFormulas(text) as part, index (index)}
    {#if typeof part === 'string'}{part}{:else}<span {@attach (holder) => show(holder, part)}></span>{/if}
  {/each}
{/key}

<style>
  span :global(.katex) {
    font-size: 1.1em;
  }
</style>
