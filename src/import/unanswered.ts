// Items that were in a person's test and got no answer.
import type { Draft } from './draft';
import { isUnanswered, NOT_REACHED } from './values';

const FATES = { wrong: 'counted as wrong', missing: 'given no marks, and left out of the estimates' };

/**
 * Of the skips that end a test, the first was seen and the rest were not reached. Times play no part, so that no score
 * depends on them.
 * Someone who answered nothing reached nothing. `own` are one person's responses.
 */
export function settleUnanswered({ rows, items, persons, context, inTestOrder }: Draft, own: Int32Array): void {
  const { mark, position } = rows;
  if (!own.some((at) => isUnanswered(mark[at]))) return;
  const placed = position && own.every((at) => !Number.isNaN(position[at]));
  const ordered = placed ? own.toSorted((a, b) => position[a] - position[b]) : own;
  const lastAnswer = ordered.findLastIndex((at) => Number.isFinite(mark[at]));
  ordered.forEach((at, place) => {
    if (!isUnanswered(mark[at])) return;
    const example = `${persons.names[rows.person[at]]}: ${items[rows.item[at]].id}`;
    if (lastAnswer < 0) return void (mark[at] = NaN);
    const unreached = mark[at] === NOT_REACHED || ((placed || inTestOrder) && place > lastAnswer + 1);
    const fate = unreached
      ? (context.applied.notReached = context.choices.notReached ?? 'missing')
      : (context.applied.skipped = context.choices.skipped ?? 'wrong');
    context.notes.add(`${unreached ? 'Questions not reached' : 'Skipped questions'}, ${FATES[fate]}`, example);
    mark[at] = fate === 'wrong' ? 0 : NaN;
  });
}
