// An item's formatting, without anything that can load, run, link or restyle.
import { findFormulas } from './formulas';
import { asHtml, BLOCK_ELEMENTS, escapeHtml, INLINE_ELEMENTS, MATH_ELEMENTS } from './html';
import { readHtml } from './read-html';

export const KEPT_ELEMENTS = [...BLOCK_ELEMENTS, ...INLINE_ELEMENTS, ...MATH_ELEMENTS];
export const KEPT_ATTRIBUTES = ['colspan', 'rowspan', 'start', 'type'];
/** These would pass for parts of the page, or fold the question away. */
const STRUCTURE = /^(?:h\d|main|header|footer|section|article|aside|details|summary)$/;

/** With `oneLine`, nothing in it starts a line. An image becomes a span that names it. */
export function harmlessHtml(text: string, oneLine: boolean): string {
  const tag = (name: string, slash: '' | '/', attributes = ''): string => {
    if (oneLine && BLOCK_ELEMENTS.includes(name)) return name === 'pre' ? ` <${slash}code> ` : ' ';
    if (STRUCTURE.test(name)) return `<${slash}div${/\d/.test(name) ? ' class="heading"' : ''}>`;
    const dropped = !KEPT_ELEMENTS.includes(name) || (slash && name === 'br');
    return dropped ? '' : `<${slash}${name}${attributes}>`;
  };
  let html = '';
  readHtml(asHtml(text).html, {
    open(name, attributes) {
      const kept = KEPT_ATTRIBUTES.filter((key) => key in attributes);
      html += tag(name, '', kept.map((key) => ` ${key}="${escapeHtml(attributes[key])}"`).join(''));
    },
    close: (name) => (html += tag(name, '/')),
    text: (piece) => (html += escapeHtml(piece)),
    image: (alt) => (html += `<span class="image">Image${alt && `: ${escapeHtml(alt)}`}</span>`),
  });
  return html;
}

/** Editors break a long formula with <br>, which would leave each half without its other delimiter. */
export function joinLinesOfFormulas(fragment: ParentNode): void {
  for (const parent of new Set(Array.from(fragment.querySelectorAll('br'), (lineBreak) => lineBreak.parentNode!))) {
    const nodes = [...parent.childNodes];
    const formulas = findFormulas(nodes.map((node) => node.textContent).join(''));
    let at = 0;
    for (const node of nodes) {
      if (node.nodeName === 'BR' && formulas.some(({ start, end }) => start < at && at < end)) node.replaceWith(' ');
      at += node.textContent!.length;
    }
  }
  fragment.normalize();
}
