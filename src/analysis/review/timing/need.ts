// The time that the cohort needs for its own test, and how sure that is.
import { normalDeviate, normalTail } from '../../../numeric/distributions';
import { NORMAL_95TH, quantiles } from '../../../numeric/summaries';
import { shareOver } from './newcomer-totals';

export interface Need {
  /** Equally likely totals in seconds, ascending. */
  totals: Float64Array;
  /** The persons whom they rest on. */
  persons: number;
}

/** With its 90% interval. */
export interface Uncertain {
  value: number;
  low: number;
  high: number;
}

/** The seconds within which a share of such persons finish. The interval is a sample quantile's, in normal scores. */
export function secondsFor({ totals, persons }: Need, share: number): Uncertain {
  const score = normalDeviate(1 - share);
  const density = Math.exp(-(score ** 2) / 2) / Math.sqrt(2 * Math.PI);
  const margin = (NORMAL_95TH * Math.sqrt((share * (1 - share)) / persons)) / density;
  const [value, low, high] = quantiles(totals, [share, normalTail(margin - score), normalTail(-margin - score)]);
  return { value, low, high };
}

/** The share who would need more than these seconds, with Wilson's interval. */
export function overrun({ totals, persons }: Need, seconds: number): Uncertain {
  const value = shareOver(totals, seconds);
  const pull = NORMAL_95TH ** 2 / persons;
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4);
  const [low, high] = [-margin, margin].map((side) => (value + pull / 2 + side) / (1 + pull));
  return { value, low: Math.max(0, low), high: Math.min(1, high) };
}
