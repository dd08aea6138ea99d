// Items that were in a person's test and got no answer.
import type { Draft } from './draft';
import { isUnanswered, NOT_REACHED } from './values';

const FATES = { wrong: 'counted as wrong', missing: 'given no marks, and left out of the estimates' };

/** Rows of a draft. */
export type UnansweredRows = Record<'skipped' | 'notReached', number[]>;

/**
 * Of the skips that end a test, the first was seen and the rest were not reached. Times play no part, so that no score
 * depends on them.
 * Someone who answered nothing reached nothing, and is not listed. `own` are one person's responses. Those that are
 * `blank` have a score of 0 in the file, which they keep.
 */
export function settleUnanswered(draft: Draft, own: Int32Array, found: UnansweredRows, blank?: Uint8Array): void {
  const { rows, items, persons, context, inTestOrder } = draft;
  const { mark, position } = rows;
  if (!own.some((at) => isUnanswered(mark[at]) || blank?.[at])) return;
  const placed = position && own.every((at) => !Number.isNaN(position[at]));
  const ordered = placed ? own.toSorted((a, b) => position[a] - position[b]) : own;
  const lastScore = ordered.findLastIndex((at) => Number.isFinite(mark[at]));
  const lastAnswer = ordered.findLastIndex((at) => Number.isFinite(mark[at]) && !blank?.[at]);
  const kindAt = (place: number, last: number): keyof UnansweredRows =>
    mark[ordered[place]] === NOT_REACHED || ((placed || inTestOrder) && place > last + 1) ? 'notReached' : 'skipped';
  ordered.forEach((at, place) => {
    if (blank?.[at] && lastAnswer >= 0) found[kindAt(place, lastAnswer)].push(at);
    if (!isUnanswered(mark[at])) return;
    const example = `${persons.names[rows.person[at]]}: ${items[rows.item[at]].id}`;
    if (lastScore < 0) return void (mark[at] = NaN);
    const kind = kindAt(place, lastScore);
    const fate =
      kind === 'notReached'
        ? (context.applied.notReached = context.choices.notReached ?? 'missing')
        : (context.applied.skipped = context.choices.skipped ?? 'wrong');
    context.notes.add(
      `${kind === 'notReached' ? 'Questions not reached' : 'Skipped questions'}, ${FATES[fate]}`,
      example,
    );
    found[kind].push(at);
    mark[at] = fate === 'wrong' ? 0 : NaN;
  });
}
