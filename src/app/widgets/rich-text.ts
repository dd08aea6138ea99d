import DOMPurify from 'dompurify';
import { harmlessHtml, joinLinesOfFormulas, KEPT_ATTRIBUTES, KEPT_ELEMENTS } from '../../text/harmless-html';

const ALLOWED = {
  ALLOWED_TAGS: [...KEPT_ELEMENTS, 'span'],
  ALLOWED_ATTR: [...KEPT_ATTRIBUTES, 'class'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

/** The text's harmless formatting. With `oneLine`, nothing in it starts a line. */
export function richText(text: string, oneLine: boolean): DocumentFragment {
  // The browser's parser, which DOMPurify uses, already tries handlers and base addresses. So it is never given one.
  const fragment = DOMPurify.sanitize(harmlessHtml(text, oneLine), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })!;
  joinLinesOfFormulas(fragment);
  return fragment;
}
