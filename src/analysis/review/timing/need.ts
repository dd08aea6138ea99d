// The time that the cohort needs for its own test, and how sure that is.
import { normalDeviate, normalTail } from '../../../numeric/distributions';
import { mean, NORMAL_95TH, quantiles } from '../../../numeric/summaries';

const SLOWEST = 0.2;

/** With its 90% interval. */
export interface Uncertain {
  value: number;
  low: number;
  high: number;
}

export interface Need {
  /** Equally likely totals in seconds, ascending, and how many persons they rest on. */
  totals: Float64Array;
  persons: number;
  /** As many persons, with all their times seen, would give figures as sure. */
  worth: number;
  /** The seconds within which 90% and 95% finish. */
  most: Uncertain;
  nearlyAll: Uncertain;
}

/** By person: the mean total, and the part of it that was seen and not drawn. */
export function needOf(totals: Float64Array, needed: Float64Array, seen: Float64Array): Need {
  // The upper percentiles rest on the slowest, and a limit hides more of their times than of anyone's.
  const [slow] = quantiles(needed, [1 - SLOWEST]);
  const seenShare = mean(needed.map((total, person) => (total >= slow ? seen[person] / total : NaN)));
  const worth = Math.max(1, needed.length * seenShare ** 2);
  /** The interval is a sample quantile's, taken in normal scores so that it can reach past the last person. */
  const secondsFor = (share: number): Uncertain => {
    const score = normalDeviate(1 - share);
    const density = Math.exp(-(score ** 2) / 2) / Math.sqrt(2 * Math.PI);
    const margin = (NORMAL_95TH * Math.sqrt((share * (1 - share)) / worth)) / density;
    const [value, low, high] = quantiles(totals, [share, normalTail(margin - score), normalTail(-margin - score)]);
    return { value, low, high };
  };
  return { totals, persons: needed.length, worth, most: secondsFor(0.9), nearlyAll: secondsFor(0.95) };
}
