import { NORMAL_95TH } from '../../../numeric/summaries';
import type { Need, Uncertain } from './need';

/** The share who would need more than these seconds, with Wilson's interval. */
export function overrun({ totals, worth }: Need, seconds: number): Uncertain {
  const value = shareOver(totals, seconds);
  const pull = NORMAL_95TH ** 2 / worth;
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4);
  const [low, high] = [-margin, margin].map((side) => (value + pull / 2 + side) / (1 + pull));
  return { value, low: Math.max(0, low), high: Math.min(1, high) };
}

/** The share of equally likely `totals` that exceed a limit. */
export function shareOver(totals: Float64Array, limit: number): number {
  return totals.reduce((count, total) => count + Number(total > limit), 0) / totals.length;
}
