// Was there enough time?
import { take } from '../../../numeric/arrays';
import { meansByKey } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import type { Change } from './behind-clock';
import { byPosition, type Stretch } from './by-position';
import { isAtCeiling, isBeyondCeiling } from './ceiling';
import type { Design } from './design';
import { judgeGuessing, type Guessing } from './guessing';
import type { Need } from './need';
import { learnPace } from './pace';
import { findShortage, type Shortage, type Verdict } from './shortage';
import { itemSeconds, simulateOwnTests } from './total-time';

/** By person or by item. NaN where a figure needs times that are missing. */
export interface TimeColumns {
  /** A person's total, or an item's mean: as recorded, and with what was hurried or not reached made up. */
  seconds: Float64Array;
  needed: Float64Array;
  /** The share of timed answers that were not rapid guesses. */
  effort: Float64Array;
  /** Counts: of a person's items, or of an item's persons. */
  notReached: Float64Array;
  rushed: Float64Array;
}

export interface Timing extends Pick<Shortage, 'inferred' | 'hurried' | 'costly' | 'cohort'> {
  verdict: Verdict;
  design: Design;
  order: { guessed: boolean; fixed: boolean };
  /** Of the cohort: those who did not reach the end, who rushed, and who did either with their time nearly used. */
  counts: { unfinished: number; rushed: number; ranOut: number };
  ceiling: { seconds: number; at: number; beyond: number } | null;
  behindChange: Change | null;
  cohortChange: Change | null;
  /** These two are null without times. */
  need: (Need & { setAside: number }) | null;
  guessing: Guessing | null;
  positions: Stretch[];
  persons: TimeColumns & Record<'ranOut' | 'beyondCeiling', boolean[]>;
  items: TimeColumns;
}

export function reviewTiming(basis: Basis, seed: number): Timing {
  const { dataset, byItem, rapid } = basis;
  const { person, item, seconds } = dataset.responses;
  const shortage = findShortage(basis);
  const { verdict, design, inferred, hurried, costly, behindChange, cohortChange } = shortage;
  const { order, cohort, totals, ceiling, rushed, notReached, ranOut } = shortage;
  const pace = learnPace(basis, shortage);
  const own = pace && simulateOwnTests(pace, shortage.tests, seed);
  const howMany = (holds: (person: number) => unknown): number => cohort.filter(holds).length;
  const beyondCeiling = Array.from(totals, (total) => isBeyondCeiling(total, ceiling));
  // A skip is no answer, however quick.
  const worked = seconds.map(() => NaN);
  for (const rows of order.answered) for (const row of rows) if (seconds[row] > 0) worked[row] = 1 - rapid[row];
  const itemMeans = meansByKey(seconds, item, byItem.length).means;
  const tally = (lists: ArrayLike<number>[]): Float64Array => {
    const counts = new Float64Array(byItem.length);
    for (const list of lists) for (let at = 0; at < list.length; at++) counts[list[at]]++;
    return counts;
  };
  const whereTimed = (values: ArrayLike<number> | undefined, times: Float64Array): Float64Array =>
    times.map((time, at) => (values && time > 0 ? values[at] : NaN));
  return {
    ...{ verdict, design, inferred, hurried, costly, behindChange, cohortChange, cohort },
    order: { guessed: order.guessed, fixed: order.fixed },
    counts: {
      unfinished: howMany((one) => notReached[one].length),
      rushed: howMany((one) => rushed[one].length),
      ranOut: howMany((one) => ranOut[one]),
    },
    ceiling: ceiling
      ? {
          seconds: ceiling,
          at: howMany((one) => isAtCeiling(totals[one], ceiling)),
          beyond: howMany((one) => beyondCeiling[one]),
        }
      : null,
    need: own && { ...own.need, setAside: pace.setAside },
    guessing: pace && judgeGuessing(dataset, worked, byItem),
    positions: byPosition(basis, shortage),
    persons: {
      ...{ seconds: totals, ranOut, beyondCeiling },
      // Whoever used up the time needed no less, whatever their early pace predicts.
      needed: whereTimed(own?.byPerson, totals).map((needed, one) =>
        ranOut[one] || isAtCeiling(totals[one], ceiling) ? Math.max(needed, totals[one]) : needed,
      ),
      effort: meansByKey(worked, person, totals.length).means,
      notReached: Float64Array.from(notReached, ({ length }) => length),
      rushed: whereTimed(
        rushed.map(({ length }) => length),
        totals,
      ),
    },
    items: {
      seconds: itemMeans,
      needed: whereTimed(pace ? itemSeconds(pace, seed).mean : undefined, itemMeans),
      effort: meansByKey(worked, item, byItem.length).means,
      notReached: tally(notReached),
      rushed: whereTimed(tally(rushed.map((rows) => take(item, rows))), itemMeans),
    },
  };
}
