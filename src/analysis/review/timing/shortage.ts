// Weighs the signs that time ran short: unreached items, rushing, totals at a ceiling, and a hurry among the slowest.
import { range, take } from '../../../numeric/arrays';
import { totalsByKey } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import { compareEndings, rowsUnderPressure, type Endings } from './behind-clock';
import { commonEnd, findCeiling, LATE_PART, isAtCeiling, isBeyondCeiling } from './ceiling';
import { findDepartures, type Departures } from './departures';
import { readOrder, type TestOrder } from './order';
import { findRushing } from './rushing';
import { unansweredByPerson } from './unanswered';
import { findUnreached, type Reach } from './unreached';

/**
 * Time cost many persons marks; it bound some; many stopped or rushed, but with time to spare; nothing says that time
 * ran short; or this was no test of a set length.
 */
export type Verdict = 'short' | 'tight' | 'early' | 'enough' | 'open';

/** Of the cohort. One person alone decides nothing. */
const SHARES = { many: 0.1, some: 0.03 };
const FEWEST_PERSONS = 2;
/** What the slowest must have lost at the end, beyond the rest, and how surely. */
const HURRY = { logSeconds: 0.1, chance: 0.01 };
const COST = { score: 0.03, chance: 0.05 };

export interface Shortage extends Reach, Endings {
  verdict: Verdict;
  order: TestOrder;
  departures: Departures;
  /** Those who answered anything and whom the limit binds, which leaves out persons with extra time. */
  cohort: Int32Array;
  /** By person. NaN without a time. */
  totals: Float64Array;
  ceiling: number | null;
  /** By person: the rows that they rushed, and whether they stopped or rushed with their time nearly used. */
  rushed: Int32Array[];
  ranOut: boolean[];
  /** Whether the slowest sped up at the end, and whether that cost them marks. */
  hurried: boolean;
  costly: boolean;
}

export function findShortage(basis: Basis): Shortage {
  const { dataset } = basis;
  const unanswered = unansweredByPerson(dataset);
  const order = readOrder(basis, unanswered);
  const { sums, counts } = totalsByKey(dataset.responses.seconds, dataset.responses.person, dataset.persons.length);
  const totals = sums.map((sum, person) => (counts[person] ? sum : NaN));
  const sitters = range(totals.length).filter((person) => order.answered[person].length > 0);
  const bound = sitters.filter((person) => !dataset.roster?.extraTime[person]);
  const cohort = bound.length ? bound : sitters;
  const ceiling = findCeiling(take(totals, cohort).filter(Number.isFinite));
  const atCeiling = Array.from(totals, (total) => isAtCeiling(total, ceiling));
  const reach = findUnreached(basis, order, unanswered, atCeiling);
  const departures = findDepartures(basis, order);
  const rushed = findRushing(order, departures);
  const endings = compareEndings(order, departures, cohort);
  const cutShort = reach.stopped.map((stopped, person) => stopped || rushed[person].length > 0);
  const limit = ceiling ?? commonEnd(cohort, totals, cutShort);
  // Without times, nothing tells running out from giving up.
  const ranOut = cutShort.map((is, person) => is && !(totals[person] < LATE_PART * limit));
  const { time, score } = endings.behindChange ?? {};
  const hurried = !!time && time.value < -HURRY.logSeconds && time.chance < HURRY.chance;
  const costly = hurried && score!.value < -COST.score && score!.chance < COST.chance;

  const many = (marks: boolean[], share: number): boolean =>
    cohort.filter((person) => marks[person]).length >= Math.max(FEWEST_PERSONS, share * cohort.length);
  let verdict: Verdict = many(cutShort, SHARES.many) ? 'early' : 'enough';
  if (ceiling || costly || many(ranOut, SHARES.some)) verdict = 'tight';
  if ((ceiling && costly) || many(ranOut, SHARES.many)) verdict = 'short';
  if (reach.design === 'open') verdict = 'open';
  return {
    ...reach,
    ...endings,
    ...{ verdict, order, departures, cohort, totals, ceiling, rushed, ranOut, hurried, costly },
  };
}

/** By response: the seconds, or NaN where they are not what the person needed. */
export function unhurriedSeconds(basis: Basis, shortage: Shortage): Float64Array {
  const { order, rushed, ceiling, cohort, tests, departures, totals, verdict, behindChange } = shortage;
  const { seconds } = basis.dataset.responses;
  const kept = seconds.map(() => NaN);
  for (const rows of order.answered) for (const row of rows) if (!basis.rapid[row]) kept[row] = seconds[row];
  for (const rows of rushed) for (const row of rows) kept[row] = NaN;
  // A slight hurry is presumed under a ceiling, unless the order is only a guess or people plainly just stopped.
  const seen = (behindChange?.time.value ?? 0) < -HURRY.logSeconds / 2;
  if (!ceiling || !(seen || (!order.guessed && verdict !== 'short'))) return kept;
  for (const person of cohort.filter((person) => !isBeyondCeiling(totals[person], ceiling)))
    for (const row of rowsUnderPressure(basis, order.answered[person], tests[person], departures, ceiling))
      kept[row] = NaN;
  return kept;
}
