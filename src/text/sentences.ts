import { splitFormulas, type Span } from './formulas';

const SEGMENTER = new Intl.Segmenter('en', { granularity: 'sentence' });
const ABBREVIATION =
  /\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Figs?|Eqs?|approx|vs|cf|e\.g|i\.e)\.|\b(?:No|pp?)\.(?= ?\d)|^\(?\w{1,2}\.(?= )/gm;
/** As in "5! = 120" and "n! ways". */
const FACTORIAL = /(?<=[\d)]|\b[a-z])!(?! *[A-Z])/g;
/** A line that was only wrapped. */
const SOFT_BREAK = /\n(?= *\p{Ll})/gu;

/** Unicode's sentence rules, which keep decimals whole, on a copy of the text in which false endings are hidden. */
export function splitSentences(text: string): Span[] {
  const masked = splitFormulas(text)
    .map((part) => (typeof part === 'string' ? part : 'X'.repeat(part.end - part.start)))
    .join('')
    .replace(ABBREVIATION, (match) => match.replaceAll('.', 'x'))
    .replace(FACTORIAL, 'x')
    .replace(SOFT_BREAK, ' ');
  return Array.from(SEGMENTER.segment(masked), ({ segment, index }) => ({
    start: index + segment.length - segment.trimStart().length,
    end: index + segment.trimEnd().length,
  })).filter(({ start, end }) => end > start);
}
