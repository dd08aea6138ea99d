<script lang="ts">
  import { splitQuotations } from '../../text/formulas';
  import { typesetWithin } from './typeset';

  /** Our own words, with the formulas typeset in the options that they quote. */
  const { text }: { text: string } = $props();

  function show(holder: HTMLElement): void {
    const pieces = splitQuotations(text).map((piece, at) => {
      if (at % 2 === 0) return piece;
      const quotation = document.createElement('span');
      quotation.textContent = piece;
      typesetWithin(quotation, true);
      return quotation;
    });
    holder.replaceChildren(...pieces);
  }
</script>

<span {@attach show}></span>

<style>
  /* A line must not break between a formula and its quotation marks. */
  span > :global(:has(.katex)) {
    display: inline-block;
  }
  span :global(.katex) {
    font-size: 1.1em;
  }
</style>
