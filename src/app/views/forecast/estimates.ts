import type { Estimate, OutcomeName } from '../../../models/questions/results';
import { percent, seconds } from '../../../report/format';

export const TITLES: Record<OutcomeName, string> = { share: 'Correct', time: 'Mean time' };
export const FORMATS: Record<OutcomeName, (value: number) => string> = { share: percent, time: seconds };

/** As in "40–65%": the unit is written once. */
export function interval(name: OutcomeName, { low, high }: Estimate): string {
  return `${FORMATS[name](low).replace(/%| s/, '')}–${FORMATS[name](high)}`;
}
