// The order in which each person met their items: by the file's positions, or else by the order of its rows.
import { groupBy, range } from '../../../numeric/arrays';
import { meansByKey } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import type { Unanswered } from './unanswered';

/** The share of persons who must follow one order for it to be the test's. */
const FOLLOWERS = 0.8;

export interface TestOrder {
  /** Whether the file has no positions. */
  guessed: boolean;
  /** Whether an item came at the same point for everyone, so that nothing tells the item from its position. */
  fixed: boolean;
  /** By person: the rows that they answered, first to last. */
  answered: Int32Array[];
  /** By item: the mean number of items before it. NaN for one that nobody met. */
  usual: Float64Array;
}

export function readOrder({ dataset, byPerson }: Basis, unanswered: Unanswered): TestOrder {
  const { person, item, position, correct } = dataset.responses;
  const first = position?.find(Number.isFinite);
  const guessed = !position?.some((place) => Number.isFinite(place) && place !== first);
  const met = guessed ? groupBy(range(item.length), person, byPerson.length) : byPerson;
  // Counted from the start, since a share of the person's rows would move the items of those who stopped early.
  const before = new Float64Array(item.length);
  for (const rows of met) rows.forEach((row, step) => (before[row] = step));
  const usual = meansByKey(before, item, dataset.items.length).means;
  const sitters = met.filter((rows) => rows.length > 0);
  // In a shuffled test all items have about the same mean, so the means must also rise along the person's rows.
  const followers = sitters.filter(
    (rows) =>
      usual[item[rows.at(-1)!]] - usual[item[rows[0]]] >= (rows.length - 1) / 2 &&
      rows.every((row, step) => step === 0 || usual[item[row]] > usual[item[rows[step - 1]]] - 1),
  );
  const answered = met.map((rows, own) => {
    // A blank paper keeps its times, and has no score.
    if (rows.every((row) => Number.isNaN(correct[row]))) return new Int32Array();
    const blank = new Set([...unanswered.skipped[own], ...unanswered.notReached[own]]);
    return blank.size ? rows.filter((row) => !blank.has(item[row])) : rows;
  });
  return { guessed, fixed: followers.length >= FOLLOWERS * sitters.length, answered, usual };
}
