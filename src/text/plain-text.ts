import { asHtml, BLOCK_ELEMENTS, hasMarkup } from './html';
import { withoutLatexLayout } from './latex-layout';
import { readHtml } from './read-html';

/** Without these, 10<sup>3</sup> would read as 103. */
const SIGNS: Record<string, string> = { sup: '^', sub: '_' };

/** What a student reads: the one way from an item's text to anything that is computed from it. */
export function plainText(text: string): string {
  return withoutLatexLayout(hasMarkup(text) ? withoutHtml(text) : text).trim();
}

function withoutHtml(text: string): string {
  const { html, hasTags } = asHtml(text);
  let [plain, preformatted] = ['', 0];
  const cross = (name: string, step: 1 | -1): void => {
    if (name === 'pre') preformatted += step;
    if (BLOCK_ELEMENTS.includes(name)) plain += name === 'td' || name === 'th' ? ' ' : '\n';
    if (step > 0) plain += SIGNS[name] ?? '';
  };
  readHtml(html, {
    open: (name) => cross(name, 1),
    close: (name) => cross(name, -1),
    // In HTML, only tags end a line.
    text: (piece) => (plain += hasTags && preformatted === 0 ? piece.replace(/\s/g, ' ') : piece),
    image: (alt) => (plain += ` ${alt} `),
  });
  return plain.replace(/\s+/g, (spaces) => (spaces.includes('\n') ? '\n' : ' '));
}
