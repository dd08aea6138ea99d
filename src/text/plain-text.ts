import { Parser } from 'htmlparser2';
import { asHtml, BLOCK_ELEMENTS, hasMarkup, imageText, UNSHOWN_ELEMENTS } from './html';
import { withoutLatexLayout } from './latex-layout';

/** Without these, 10<sup>3</sup> would read as 103. */
const SIGNS: Record<string, string> = { sup: '^', sub: '_' };

/** What a student reads: the one way from an item's text to anything that is computed from it. */
export function plainText(text: string): string {
  return withoutLatexLayout(hasMarkup(text) ? withoutHtml(text) : text).trim();
}

function withoutHtml(text: string): string {
  const { html, hasTags } = asHtml(text);
  let [plain, unshown, preformatted] = ['', 0, 0];
  const add = (piece: string): void => {
    if (unshown === 0) plain += piece;
  };
  const cross = (name: string, step: 1 | -1): void => {
    if (UNSHOWN_ELEMENTS.includes(name)) unshown += step;
    if (name === 'pre') preformatted += step;
    if (BLOCK_ELEMENTS.includes(name)) add(name === 'td' || name === 'th' ? ' ' : '\n');
  };
  new Parser({
    onopentag(name, attributes) {
      cross(name, 1);
      add(name === 'img' ? ` ${imageText((key) => attributes[key]).text} ` : (SIGNS[name] ?? ''));
    },
    onclosetag: (name) => cross(name, -1),
    // In HTML, only tags end a line.
    ontext: (piece) => add(hasTags && preformatted === 0 ? piece.replace(/\s/g, ' ') : piece),
  }).end(html);
  return plain.replace(/\s+/g, (spaces) => (spaces.includes('\n') ? '\n' : ' '));
}
