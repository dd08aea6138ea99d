import { splitFormulas, type Formula } from '../../text/formulas';

/** Typesets the formulas in an element's text, but not in its code, where a dollar sign means something else. */
export function typesetWithin(parent: Element, oneLine: boolean): void {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Element && !node.matches('code, pre, math')) typesetWithin(node, oneLine);
    if (!(node instanceof Text)) continue;
    const parts = splitFormulas(node.data).map((part) => {
      if (typeof part === 'string') return part;
      const holder = document.createElement('span');
      holder.textContent = node.data.slice(part.start, part.end);
      typeset(holder, { ...part, display: part.display && !oneLine }).catch(() => holder.classList.add('muted'));
      return holder;
    });
    node.replaceWith(...parts);
  }
}

/** The source stands until KaTeX arrives, and stays if it is not valid. KaTeX's defaults allow no links or images. */
async function typeset(holder: HTMLElement, { latex, display }: Formula): Promise<void> {
  const [{ default: katex }] = await Promise.all([import('katex'), import('katex/dist/katex.min.css')]);
  const typeset = document.createElement('span');
  katex.render(latex, typeset, { displayMode: display, strict: false, maxSize: 10 });
  holder.replaceChildren(typeset);
}
