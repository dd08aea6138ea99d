import { wilson } from '../../../numeric/summaries';
import type { Need, Uncertain } from './need';

/** The share who would need more than these seconds, with Wilson's interval. */
export function overrun({ totals, worth }: Need, seconds: number): Uncertain {
  const value = shareOver(totals, seconds);
  return { value, ...wilson(value, worth) };
}

/** The share of equally likely `totals` that exceed a limit. */
export function shareOver(totals: Float64Array, limit: number): number {
  return totals.reduce((count, total) => count + Number(total > limit), 0) / totals.length;
}
