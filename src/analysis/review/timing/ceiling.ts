// A limit that binds shows as totals that pile up just under it. The gaps between sorted normal values, each divided
// by the gap between their normal scores, are nearly independent and exponential, so two runs of them compare by F.
// Totals lean towards long ones, which widens the upper gaps and so errs against finding a ceiling.
import { fisherTail, normalDeviate } from '../../../numeric/distributions';
import { mean, median } from '../../../numeric/summaries';

/** The shares of the cohort that may lie in the pile, and above it, as those with unmarked extra time do. */
const PILES = [0.08, 0.15, 0.25, 0.4, 0.6, 0.8];
const ABOVE = [0, 0.03, 0.12];
/** The quickest may have given up, and are no measure of the usual gap. */
const BELOW = 0.1;
const FEWEST_GAPS = 3;
const LEVEL = 0.01;
/** The pile's gaps are at most this part of the usual ones. Totals spread evenly between two bounds stay above it. */
const MOST_RATIO = 0.4;
/** A total within these parts of the ceiling is at it. */
const [NEAR, BEYOND] = [0.93, 1.05];
/** Someone who stopped or rushed with less than this part of the limit used was not short of time. */
export const LATE_PART = 0.87;
/** At a common end, this share of persons stopped or rushed, and no more than this share of the cohort took longer. */
const COMMON = { cutShort: 0.4, above: 0.15 };

/** In seconds, or null if the totals show none. */
export function findCeiling(totals: Float64Array): number | null {
  const sorted = totals.toSorted();
  const count = sorted.length;
  const scores = sorted.map((_, rank) => normalDeviate(1 - (rank + 0.625) / (count + 0.25)));
  const gaps = sorted.subarray(1).map((total, at) => (total - sorted[at]) / (scores[at + 1] - scores[at]));
  const tried = new Set<string>();
  let best = { ceiling: NaN, chance: 1 };
  for (const above of ABOVE)
    for (const share of PILES) {
      const top = count - 1 - Math.ceil(above * count);
      const start = top - Math.max(FEWEST_GAPS, Math.round(share * count));
      const below = gaps.subarray(Math.floor(BELOW * count), Math.max(0, start));
      if (below.length < FEWEST_GAPS || sorted[start] < NEAR ** 2 * sorted[top]) continue;
      tried.add(`${start} ${top}`);
      const ratio = mean(gaps.subarray(start, top)) / usualGap(below);
      if (!(ratio <= MOST_RATIO)) continue;
      const chance = ratio && fisherTail(1 / ratio, 2 * below.length, 2 * (top - start));
      if (chance < best.chance) best = { ceiling: topOf(sorted.subarray(start, top + 1)), chance };
    }
  return best.chance * Math.max(1, tried.size) < LEVEL ? best.ceiling : null;
}

/** A dense pile can carry a few stragglers along, so a third of it must be at its top. */
function topOf(pile: Float64Array): number {
  return pile.findLast((total, at) => pile[at - Math.floor(at / 3)] >= NEAR * total)!;
}

/** The median of three runs' means, so that the one gap between two kinds of person does not count. */
function usualGap(gaps: Float64Array): number {
  const edge = (run: number): number => Math.round((run * gaps.length) / 3);
  return median(Float64Array.of(0, 1, 2).map((run) => mean(gaps.subarray(edge(run), edge(run + 1)))));
}

export function isAtCeiling(total: number, ceiling: number | null): boolean {
  return ceiling !== null && total >= NEAR * ceiling && !isBeyondCeiling(total, ceiling);
}

export function isBeyondCeiling(total: number, ceiling: number | null): boolean {
  return ceiling !== null && total > BEYOND * ceiling;
}

/**
 * Where too few reach a limit to make a pile, it still shows as a long total near which many stopped or rushed.
 * Infinite if there is none.
 */
export function commonEnd(cohort: Int32Array, totals: Float64Array, cutShort: boolean[]): number {
  const longestFirst = cohort.filter((person) => totals[person] > 0).sort((a, b) => totals[b] - totals[a]);
  let best = { end: Infinity, count: 1 };
  let [next, count] = [0, 0];
  for (let top = 0; top <= COMMON.above * longestFirst.length && top < longestFirst.length; top++) {
    const end = totals[longestFirst[top]];
    while (totals[longestFirst[next]] >= LATE_PART * end) count += Number(cutShort[longestFirst[next++]]);
    if (count > best.count && count >= COMMON.cutShort * (next - top)) best = { end, count };
    count -= Number(cutShort[longestFirst[top]]);
  }
  return best.end;
}
