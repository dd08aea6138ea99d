import type { Span } from './formulas';
import { remembering } from './remembering';

/**
 * Finds each token in the text that it came from, since the tokenizer gives no offsets.
 * An unknown token (null) takes the text between its neighbours; a bare word marker gets an empty span.
 */
export function locateTokens(text: string, sentence: Span, pieces: (string | null)[]): Span[] {
  let folded = '';
  const origins: Span[] = [];
  let at = sentence.start;
  for (const character of text.slice(sentence.start, sentence.end)) {
    const plain = fold(character);
    folded += plain;
    const origin = { start: at, end: at + character.length };
    for (let unit = 0; unit < plain.length; unit++) origins.push(origin);
    at += character.length;
    // A combining mark belongs to the letter before it.
    if (/\p{M}/u.test(character) && origins.length > 0) origins[origins.length - 1].end = at;
  }
  const spanOf = (from: number, to: number): Span => {
    const start = origins[from]?.start ?? sentence.end;
    return { start, end: to > from ? origins[to - 1].end : start };
  };

  const spans: Span[] = [];
  let cursor = 0;
  /** Shares the text up to `end` among the tokens before `index` that have no place yet. */
  const fillGap = (index: number, end: number): void => {
    while (spans.length < index) {
      const to = spans.length === index - 1 ? end : Math.min(end, cursor + 1);
      spans.push(spanOf(cursor, to));
      cursor = to;
    }
  };
  pieces.forEach((piece, index) => {
    const plain = piece === null ? null : fold(piece.replace(/^(##|▁|Ġ)(?=.)|^▁$/, ''));
    const found = plain === null ? -1 : folded.indexOf(plain, cursor + index - spans.length);
    if (plain === null || found < 0) return;
    fillGap(index, found);
    cursor = found + plain.length;
    spans.push(spanOf(found, cursor));
  });
  fillGap(pieces.length, folded.length);
  return spans;
}

/** Removes what tokenizers may change: case, accents, width and spacing. */
const fold = remembering((text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[\p{M}\p{C}\s]/gu, ''),
);
