// The time that the cohort needs for its own test, and how sure that is.
import { normalDeviate, normalTail } from '../../../numeric/distributions';
import { NORMAL_95TH, quantiles } from '../../../numeric/summaries';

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
  /** The seconds within which 90% and 95% finish. */
  most: Uncertain;
  nearlyAll: Uncertain;
}

export function needOf(totals: Float64Array, persons: number): Need {
  /** The interval is a sample quantile's, taken in normal scores so that it can reach past the last person. */
  const secondsFor = (share: number): Uncertain => {
    const score = normalDeviate(1 - share);
    const density = Math.exp(-(score ** 2) / 2) / Math.sqrt(2 * Math.PI);
    const margin = (NORMAL_95TH * Math.sqrt((share * (1 - share)) / persons)) / density;
    const [value, low, high] = quantiles(totals, [share, normalTail(margin - score), normalTail(-margin - score)]);
    return { value, low, high };
  };
  return { totals, persons, most: secondsFor(0.9), nearlyAll: secondsFor(0.95) };
}
