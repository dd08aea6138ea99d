// One person's times against a lognormal model.
import { chiSquaredTail } from '../../../numeric/distributions';

/** For each of a person's times: the item's time intensity less the ln seconds, and one over the noise's variance. */
export interface Times {
  saved: Float64Array;
  precision: Float64Array;
}

/** Sinharay's χ², on one degree fewer than the times. It misses a person who is fast throughout. */
export function timeFit(times: Times): number {
  const { speed } = speedOf(times);
  return times.saved.reduce((sum, saved, at) => sum + times.precision[at] * (saved - speed) ** 2, 0);
}

/** Sinharay's normal deviate: whether speed is higher on the suspect items than on the rest. */
export function timePreknowledge(suspect: Times, rest: Times): number {
  const [onSuspect, onRest] = [speedOf(suspect), speedOf(rest)];
  return (onSuspect.speed - onRest.speed) / Math.sqrt(1 / onSuspect.precision + 1 / onRest.precision);
}

/** Sinharay and Johnson's sum of the squared positive parts of two deviates. */
export function bothStatistic(first: number, second: number): number {
  return Math.max(0, first) ** 2 + Math.max(0, second) ** 2;
}

export function bothChance(statistic: number): number {
  return statistic > 0 ? chiSquaredTail(statistic, 1) / 2 + chiSquaredTail(statistic, 2) / 4 : 1;
}

function speedOf({ saved, precision }: Times): { speed: number; precision: number } {
  const total = precision.reduce((sum, value) => sum + value, 0);
  return { speed: saved.reduce((sum, value, at) => sum + precision[at] * value, 0) / total, precision: total };
}
