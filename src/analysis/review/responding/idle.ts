// The responses that say nothing of how a person works.
import { take } from '../../../numeric/arrays';
import { mean } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import { unansweredByPerson } from '../timing/unanswered';

/** A person's rapid answers are no guesses when this share of them is right. */
const KNOWN_SHARE = 0.8;
/** So many zeros at the end are taken for giving up, since many files write a blank as a zero. */
const GIVING_UP = 6;

/** By row, 1 or 0. A skip is idle but not `untried`: whoever skips has most often tried and failed. */
export function findIdle({ dataset, byPerson, rapid }: Basis): Record<'idle' | 'untried', Uint8Array> {
  const { item, correct } = dataset.responses;
  const { skipped, notReached } = unansweredByPerson(dataset);
  const [idle, untried] = [new Uint8Array(item.length), new Uint8Array(item.length)];
  byPerson.forEach((rows, person) => {
    const quick = rows.filter((row) => rapid[row]);
    const guessed = !(mean(take(correct, quick)) >= KNOWN_SHARE);
    const end = rows.findLastIndex((row) => correct[row] > 0) + 1;
    const givenUp = rows.subarray(end).filter((row) => correct[row] === 0).length >= GIVING_UP ? end : rows.length;
    rows.forEach((row, at) => {
      untried[row] = Number(at >= givenUp || (guessed && rapid[row] === 1) || notReached[person].includes(item[row]));
      idle[row] = Number(untried[row] === 1 || skipped[person].includes(item[row]));
    });
  });
  return { idle, untried };
}
