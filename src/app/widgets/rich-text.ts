import DOMPurify from 'dompurify';
import { findFormulas } from '../../text/formulas';
import { asHtml, BLOCK_ELEMENTS, INLINE_ELEMENTS, MATH_ELEMENTS } from '../../text/html';
import { readHtml } from '../../text/read-html';

const KEPT_ATTRIBUTES = ['colspan', 'rowspan', 'start', 'type'];
/** Nothing on these lists can load, run, link or restyle anything. */
const ALLOWED = {
  ALLOWED_TAGS: [...BLOCK_ELEMENTS, ...INLINE_ELEMENTS, ...MATH_ELEMENTS, 'span'],
  ALLOWED_ATTR: [...KEPT_ATTRIBUTES, 'class'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};
/** These would pass for parts of the page, or fold the question away. */
const STRUCTURE = /^(?:h\d|main|header|footer|section|article|aside|details|summary)$/;

/** The text's harmless formatting. With `oneLine`, nothing in it starts a line. */
export function richText(text: string, oneLine: boolean): DocumentFragment {
  const fragment = DOMPurify.sanitize(rewritten(text, oneLine), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })!;
  joinLinesOfFormulas(fragment);
  return fragment;
}

/** The browser's parser, which DOMPurify uses, already tries handlers and base addresses. So it is never given one. */
function rewritten(text: string, oneLine: boolean): string {
  const escaped = (piece: string): string => piece.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const tag = (name: string, slash: '' | '/', attributes = ''): string => {
    if (oneLine && BLOCK_ELEMENTS.includes(name)) return name === 'pre' ? ` <${slash}code> ` : ' ';
    if (STRUCTURE.test(name)) return `<${slash}div${/\d/.test(name) ? ' class="heading"' : ''}>`;
    const dropped = name === 'span' || !ALLOWED.ALLOWED_TAGS.includes(name) || (slash && name === 'br');
    return dropped ? '' : `<${slash}${name}${attributes}>`;
  };
  let html = '';
  readHtml(asHtml(text).html, {
    open(name, attributes) {
      const kept = KEPT_ATTRIBUTES.filter((key) => key in attributes);
      html += tag(name, '', kept.map((key) => ` ${key}="${escaped(attributes[key])}"`).join(''));
    },
    close: (name) => (html += tag(name, '/')),
    text: (piece) => (html += escaped(piece)),
    image: (alt) => (html += `<span class="image">Image${alt && `: ${escaped(alt)}`}</span>`),
  });
  return html;
}

/** Editors break a long formula with <br>, which would leave each half without its other delimiter. */
function joinLinesOfFormulas(fragment: DocumentFragment): void {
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
