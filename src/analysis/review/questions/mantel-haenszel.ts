// Compares two groups on one item, among people who did alike overall (Holland and Thayer 1988).
import { chiSquaredTail } from '../../../numeric/distributions';
import { NORMAL_95TH } from '../../../numeric/summaries';

/** From a log odds ratio to the ETS scale. */
const DELTA_SCALE = -2.35;
const LARGE_DELTA = 1.5;
export const NOTABLE_DELTA = 1;

/** One group's count of people, sum of scores and sum of squared scores, each by stratum. */
export type Tally = Record<'counts' | 'sums' | 'squares', Float64Array>;

export interface MantelHaenszel {
  /** Negative where the item is harder for the focal group. Infinite if no stratum goes the other way. */
  delta: number;
  deltaError: number;
  /** With the continuity correction. */
  chiSquared: number;
  chance: number;
  /** Negligible, moderate or large. */
  etsClass: 'A' | 'B' | 'C';
  /** The focal group's share correct, less that of reference members in the same strata. */
  gap: number;
}

/** Null if no stratum has both groups and differing scores. A partial score counts as that part of a right answer. */
export function mantelHaenszel(reference: Tally, focal: Tally): MantelHaenszel | null {
  // The odds ratio is R / S. The other sums give the variance of its logarithm (Robins, Breslow and Greenland 1986).
  let [sumR, sumS, sumPR, sumMixed, sumQS] = [0, 0, 0, 0, 0];
  let [surplus, variance, gaps, matched] = [0, 0, 0, 0];
  focal.counts.forEach((focalCount, stratum) => {
    const referenceCount = reference.counts[stratum];
    if (focalCount === 0 || referenceCount === 0) return;
    const total = referenceCount + focalCount;
    const [a, c] = [reference.sums[stratum], focal.sums[stratum]];
    const [b, d] = [referenceCount - a, focalCount - c];
    const [r, s, p] = [(a * d) / total, (b * c) / total, (a + d) / total];
    sumR += r;
    sumS += s;
    sumPR += p * r;
    sumMixed += p * s + (1 - p) * r;
    sumQS += (1 - p) * s;
    surplus += r - s;
    const scatter = reference.squares[stratum] + focal.squares[stratum] - (a + c) ** 2 / total;
    variance += (referenceCount * focalCount * scatter) / (total * (total - 1));
    gaps += c - (focalCount * a) / referenceCount;
    matched += focalCount;
  });
  if (variance < 1e-9) return null;
  const delta = DELTA_SCALE * Math.log(sumR / sumS);
  const deltaError = -DELTA_SCALE * Math.sqrt((sumPR / sumR ** 2 + sumMixed / (sumR * sumS) + sumQS / sumS ** 2) / 2);
  const chiSquared = (Math.abs(surplus) - (Math.abs(surplus) >= 0.5 ? 0.5 : 0)) ** 2 / variance;
  const chance = chiSquaredTail(chiSquared, 1);
  const size = Math.abs(delta);
  const large = size >= LARGE_DELTA && size - NOTABLE_DELTA > NORMAL_95TH * deltaError;
  const etsClass = size < NOTABLE_DELTA || chance >= 0.05 ? 'A' : large ? 'C' : 'B';
  return { delta, deltaError, chiSquared, chance, etsClass, gap: gaps / matched };
}
