import type { Span } from '../formulas';

/** Tokens `start` to `end` − 1 are run together, and the states of those in `kept` are used. */
export interface Window extends Span {
  kept: Span;
}

/** Covers `length` tokens with windows of at most `size`. They overlap, so every token keeps context on both sides. */
export function planWindows(length: number, size: number): Window[] {
  const margin = Math.floor(size / 8);
  const windows: Window[] = [];
  for (let done = 0; done < length;) {
    const start = Math.max(0, done - margin);
    const end = Math.min(length, start + size);
    const kept = { start: done, end: end === length ? end : end - margin };
    windows.push({ start, end, kept });
    done = kept.end;
  }
  return windows;
}

/** Batches of like length, so that little is padding. A batch holds at most `budget` tokens, or one window. */
export function batchByLength<Piece extends { length: number }>(pieces: Piece[], budget: number): Piece[][] {
  const batches: Piece[][] = [];
  let room = 0;
  for (const piece of pieces.toSorted((a, b) => b.length - a.length)) {
    if (room === 0) {
      batches.push([]);
      room = Math.max(1, Math.floor(budget / piece.length));
    }
    batches[batches.length - 1].push(piece);
    room--;
  }
  return batches;
}
