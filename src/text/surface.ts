// What can be read off a text in any language, without a tagger or an encoder.
import { plainText } from './plain-text';

/** Scripts without spaces are cut where the script changes, and at each ideograph. A LaTeX command is a sign. */
const WORD =
  /\\[a-z]+|\p{sc=Han}|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\p{N}+|\S/gu;
const NUMERAL = /\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?/g;
/** A longer text is read by its two ends, where the subject and the question are. */
const MOST_CHARACTERS = 2000;
const WORDLESS = '□';

/** The plain text on one line, with one form of each character. Markup with no words in it still counts as a text. */
export function surfaceOf(text: string): string {
  return plainText(text).normalize('NFKC').replace(/\s+/g, ' ') || (text.trim() && WORDLESS);
}

export function bothEnds(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS / 2)} ${text.slice(-MOST_CHARACTERS / 2)}`;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The layout alone: "Add 12 and 7." becomes "Aa 00 a 0.". */
export function shapeOf(text: string): string {
  return text
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'a')
    .replace(/\p{Lu}/gu, 'A')
    .replace(/\p{Nd}/gu, '0');
}

/** How many numerals there are, how large, and how round. */
export function numberMeasures(text: string): number[] {
  const numerals = text.match(NUMERAL) ?? [];
  const sizes = numerals.map((numeral) => {
    const value = Number(numeral.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.'));
    return Math.log1p(Math.min(value, Number.MAX_SAFE_INTEGER));
  });
  if (sizes.length === 0) sizes.push(0);
  const digits = Array.from(numerals.join('').replace(/\D/g, ''), Number);
  const average = (values: number[]): number => values.reduce((sum, value) => sum + value / values.length, 0);
  return [
    Math.log1p(numerals.length),
    Math.log1p(digits.length),
    Math.max(...sizes),
    Math.min(...sizes),
    average(sizes),
    sizes[0],
    sizes[1] ?? sizes[0],
    sizes[sizes.length - 1],
    average(digits),
    average(numerals.map((numeral) => Number(/[05]$/.test(numeral)))),
  ];
}

/** The lengths of the text and of its words, and its shares of capitals, digits and signs. */
export function styleMeasures(text: string): number[] {
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / Math.max(1, text.length);
  const words = text.split(' ').length;
  return [
    Math.log1p(text.length),
    Math.log1p(words),
    Math.log1p(text.length / words),
    share(/\p{Lu}/gu),
    share(/\p{N}/gu),
    share(/[\p{P}\p{S}]/gu),
  ];
}
