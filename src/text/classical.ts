import { syllable } from 'syllable';
import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { CLASSICAL_FEATURES } from './features';
import { splitFormulas } from './formulas';
import { remembering } from './remembering';

export type ClassicalFeatures = Record<(typeof CLASSICAL_FEATURES)[number], number>;

const EPSILON = 1e-8;
const WORDS = new Intl.Segmenter('en', { granularity: 'word' });
/** The ends of a LaTeX environment are no symbol. */
const ENVIRONMENT = /\\(?:begin|end)\{[^}]*\}/g;
/** Spaces, and LaTeX commands that stray outside a formula. */
const NO_WORD = /(?:\s|\\[a-zA-Z]+)+/g;
const SYMBOL = /\\[a-zA-Z]+|[\p{N}\p{Sm}\p{Script=Greek}^%°]|(?<!\p{L}\p{L})[-–/*]|[-–/*](?!\p{L}\p{L})/gu;

const tagger = winkNLP(model, ['pos']);
const syllablesOf = remembering(syllable);

/** Of a plain text. Parts of speech and reading ease are defined for English: other scripts' words are only counted. */
export function classicalFeatures(text: string, sentences: number, unknownTokens: number): ClassicalFeatures {
  const parts = splitFormulas(text);
  // A formula reads as one word. A numeral stands in for it, which keeps the sentence's grammar for the tagger.
  const prose = parts
    .map((part) => (typeof part === 'string' ? part : ' 1 '))
    .join('')
    .replace(NO_WORD, ' ');
  let words = 0;
  for (const { isWordLike } of WORDS.segment(prose)) if (isWordLike) words++;

  const tokens = tagger.readDoc(prose).tokens();
  const tags = tokens.out(tagger.its.pos);
  const english = tokens
    .out()
    .map((word, index) => ({ word, tag: tags[index] }))
    .filter(({ word }) => /^\p{Script=Latin}/u.test(word));
  const share = (...wanted: string[]): number =>
    english.filter(({ tag }) => wanted.includes(tag)).length / Math.max(1, words);
  const syllables = english.reduce((sum, { word }) => sum + syllablesOf(word), 0);
  const withFormulas = parts.map((part) => (typeof part === 'string' ? part : part.latex)).join(' ');
  return {
    sentences,
    nouns: share('NOUN', 'PROPN'),
    pronouns: share('PRON'),
    verbs: share('VERB', 'AUX'),
    adjectives: share('ADJ'),
    symbols: withFormulas.replace(ENVIRONMENT, '').match(SYMBOL)?.length ?? 0,
    unknownTokens,
    // Flesch's formula. With no English words it falls back to sentence length alone.
    readingEase:
      206.835 - (1.015 * words) / Math.max(1, sentences) - 84.6 * (english.length ? syllables / english.length : 1),
    words,
  };
}

/** The least and the most of each feature. */
export function rangesOf(items: ClassicalFeatures[]): [least: number, most: number][] {
  return CLASSICAL_FEATURES.map((name) => [
    items.reduce((value, item) => Math.min(value, item[name]), Infinity),
    items.reduce((value, item) => Math.max(value, item[name]), -Infinity),
  ]);
}

/** (x − min) / (max − min + ε) over the items (equation 36). */
export function scaleOverItems(items: ClassicalFeatures[], ranges = rangesOf(items)): Float32Array[] {
  const scaled = items.map(() => new Float32Array(CLASSICAL_FEATURES.length));
  CLASSICAL_FEATURES.forEach((name, column) => {
    const [least, most] = ranges[column];
    items.forEach((item, index) => (scaled[index][column] = (item[name] - least) / (most - least + EPSILON)));
  });
  return scaled;
}
