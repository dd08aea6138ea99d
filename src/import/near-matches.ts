import type { Notes } from './notes';
import { quote } from './sheet';

/** Points out ids that differ only in case, width, spaces, punctuation or leading zeros. They are never merged. */
export function noteNearMatches(
  notes: Notes,
  what: string,
  unmatched: Iterable<string>,
  others: Iterable<string>,
): void {
  for (const pair of nearMatches(unmatched, others)) notes.add(`${what} that nearly match, and are kept apart`, pair);
}

/** Each as `"0429" and "429"`. */
export function nearMatches(unmatched: Iterable<string>, others: Iterable<string>): string[] {
  const byLikeness = new Map(Array.from(others, (id) => [likeness(id), id]));
  return Array.from(unmatched).flatMap((id) => {
    const other = byLikeness.get(likeness(id));
    return other === undefined || other === id ? [] : `${quote(id)} and ${quote(other)}`;
  });
}

function likeness(id: string): string {
  const plain = id.normalize('NFKC').toLowerCase();
  return plain.replace(/\.0+$|(?<!\d)0+(?=\d)/g, '').replace(/(?<!\d)[\s_.'-]+|[\s_.'-]+(?!\d)/g, '');
}
