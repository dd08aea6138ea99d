/** Characters `start` to `end` − 1 of a text. */
export interface Span {
  start: number;
  end: number;
}

export interface Formula extends Span {
  /** Without its delimiters. */
  latex: string;
  display: boolean;
}

const FORMULA = new RegExp(
  [
    /\$\$([^]+?)\$\$|\\\[([^]+?)\\\]|(\\begin\{([a-z]+\*?)\}[^]*?\\end\{\4\})/,
    /\\\(([^]+?)\\\)/,
    // Prices are not formulas: in "$5 or $6" a digit follows the second sign, and in "$5 for $x$" a space precedes it.
    /(?<!\\)\$(?!\d(?:\\[^]|[^$\\])*\s\$)((?:\\[^]|[^$\\])+)\$(?!\d)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

export function findFormulas(text: string): Formula[] {
  return Array.from(text.matchAll(FORMULA), (match) => {
    const [whole, dollars, brackets, environment, , parentheses, inline] = match;
    const displayed = dollars ?? brackets ?? environment;
    return {
      start: match.index,
      end: match.index + whole.length,
      latex: displayed ?? parentheses ?? inline,
      display: displayed !== undefined,
    };
  });
}

/** The text as its runs of prose and its formulas, in order. */
export function splitFormulas(text: string): (string | Formula)[] {
  let end = 0;
  const parts = findFormulas(text).flatMap((formula) => {
    const prose = text.slice(end, formula.start);
    end = formula.end;
    return [prose, formula];
  });
  return [...parts, text.slice(end)].filter((part) => part !== '');
}

/** A sentence of ours, with what it quotes at the odd places. A formula is sought in one quotation, never across two. */
export function splitQuotations(sentence: string): string[] {
  return sentence.split(/(“[^”]*”)/);
}
