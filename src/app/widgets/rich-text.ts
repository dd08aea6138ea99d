import DOMPurify from 'dompurify';
import { findFormulas } from '../../text/formulas';
import { asHtml, BLOCK_ELEMENTS, imageText, INLINE_ELEMENTS, MATH_ELEMENTS, UNSHOWN_ELEMENTS } from '../../text/html';

/** Nothing on these lists can load, run, link or restyle anything. An image keeps no address. */
const ALLOWED = {
  ALLOWED_TAGS: [...BLOCK_ELEMENTS, ...INLINE_ELEMENTS, ...MATH_ELEMENTS, 'img'].filter(
    (name) => !['main', 'details', 'summary'].includes(name),
  ),
  ALLOWED_ATTR: ['alt', 'data-equation-content', 'colspan', 'rowspan', 'start', 'type'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  FORBID_CONTENTS: UNSHOWN_ELEMENTS,
};

/** The text's harmless formatting. With `oneLine`, nothing in it starts a line. */
export function richText(text: string, oneLine: boolean): DocumentFragment {
  const fragment = DOMPurify.sanitize(asHtml(text).html, { ...ALLOWED, RETURN_DOM_FRAGMENT: true })!;
  for (const image of fragment.querySelectorAll('img')) {
    const { text, formula } = imageText((name) => image.getAttribute(name));
    image.replaceWith(formula ? text : element('span', 'image', text ? `Image: ${text}` : 'Image'));
  }
  // A question's headings are not the page's.
  for (const heading of fragment.querySelectorAll('h1, h2, h3, h4, h5, h6'))
    heading.replaceWith(element('p', 'heading', ...heading.childNodes));
  if (oneLine) {
    for (const listing of fragment.querySelectorAll('pre'))
      listing.replaceChildren(element('code', '', ...listing.childNodes));
    for (const block of fragment.querySelectorAll(BLOCK_ELEMENTS.join()))
      block.replaceWith(' ', ...block.childNodes, ' ');
  }
  joinLinesOfFormulas(fragment);
  return fragment;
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

function element(name: string, className: string, ...contents: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...contents);
  return made;
}
