import type { Attention } from '../models/deep/engine';
import { plainText } from '../text/plain-text';
import type { SentenceSpan } from '../text/prepare';

export interface AttendedRun {
  text: string;
  /** The share of its sentence's attention; null for the text between tokens. */
  share: number | null;
}

export interface AttendedSentence {
  /** The share of the item's attention. */
  share: number;
  /** Together they spell the sentence. */
  runs: AttendedRun[];
}

/** Lays the attention over the item's plain text. Tokens that cover no new character add to a neighbour. */
export function attendedText(written: string, spans: SentenceSpan[], attention: Attention): AttendedSentence[] {
  const text = plainText(written);
  let token = 0;
  return spans.map((sentence, index) => {
    const runs: AttendedRun[] = [];
    let shown = sentence.start;
    let carried = 0;
    for (const { start, end } of sentence.tokens) {
      carried += attention.tokens[token++];
      if (end <= Math.max(start, shown)) continue;
      if (start > shown) runs.push({ text: text.slice(shown, start), share: null });
      runs.push({ text: text.slice(Math.max(start, shown), end), share: carried });
      [shown, carried] = [end, 0];
    }
    const last = runs.at(-1);
    if (last) last.share! += carried;
    if (shown < sentence.end) runs.push({ text: text.slice(shown, sentence.end), share: null });
    return { share: attention.sentences[index], runs };
  });
}
