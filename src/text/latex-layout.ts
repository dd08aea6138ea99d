import { findFormulas } from './formulas';

/** Commands that change only how the text looks, with the arguments that say how. */
const LAYOUT = [
  /\\(?:(?:text)?color|[hv]space\*?)\s*\{[^{}]*\}/,
  /\\(?:text(?:bf|it|rm|sf|tt|normal)?|math(?:bf|it|rm|sf|tt|bb|cal|frak|scr)|boldsymbol|emph|underline|mbox)(?=\s*\{)/,
  /\\(?:bf|it|rm|sf|tt|em|tiny|small|normalsize|[Ll]arge|LARGE|[Hh]uge|(?:display|text)style|noindent)(?![a-zA-Z])/,
]
  .map(({ source }) => source)
  .join('|');
/** A run of those with the brace that it opens, or any other command, or a brace. */
const TOKEN = new RegExp(`((?:(?<![^\\s$(])\\{\\s*)?(?:(?:${LAYOUT})\\s*)+\\{?)|\\\\[^]|[{}]`, 'g');
const SPACING = /\\\\|\\[,;:! ]|\\q?quad(?![a-zA-Z])/g;
const SIZING = /\\\\|\\(?:left|right|[Bb]igg?[lr]?)(?![a-zA-Z])\.?/g;
const LIST = /\\(?:begin|end)\{(?:itemize|enumerate|center)\}/g;

/** Without colours, sizes, fonts and spacing. Commands that mean something, such as `\frac`, stay in their formulas. */
export function withoutLatexLayout(text: string): string {
  if (!text.includes('\\')) return text;
  const unlisted = text.replace(LIST, '\n');
  const source = unlisted === text ? text : unlisted.replace(/\\item\b\s*/g, '\n');
  let [plain, done] = ['', 0];
  for (const { start, end, latex } of findFormulas(source)) {
    // A double backslash ends a row, and is matched only so that its second half starts no command.
    const keepingRows = (instead: string) => (command: string) => (command === '\\\\' ? command : instead);
    const bare = unwrapped(latex).replace(SPACING, keepingRows(' ')).replace(SIZING, keepingRows('')).trim();
    plain += unwrapped(source.slice(done, start)) + (bare && source.slice(start, end).replace(latex, () => bare));
    done = end;
  }
  return plain + unwrapped(source.slice(done));
}

function unwrapped(latex: string): string {
  /** For each open brace, whether it was dropped. */
  const dropped: boolean[] = [];
  return latex.replace(TOKEN, (token, layout: string | undefined, at: number) => {
    if (token === '{') dropped.push(false);
    if (layout) dropped.push(...[layout.startsWith('{'), layout.endsWith('{')].filter(Boolean));
    if (!layout && !(token === '}' && dropped.pop())) return token;
    // `\pi\mathbf{x}` must not become `\pix`.
    const joins =
      /\\[a-z]+$/i.test(latex.slice(Math.max(0, at - 20), at)) && /[a-z]/i.test(latex[at + token.length] ?? '');
    return joins ? ' ' : '';
  });
}
