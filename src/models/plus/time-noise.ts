// The noise in ln seconds is Student's t, with a precision that is the person's times the item's. Each of the two
// is gamma distributed, with a shape that is learnt.
import type { Cells } from '../../dataset/dataset';
import type { Projection } from './cell-table';

const FREEDOM = 15;
/** The t distribution's variance at precision one. */
export const TAIL_VARIANCE = FREEDOM / (FREEDOM - 2);
/** Times that never vary would otherwise drive the precision to infinity. */
const LEAST_VARIANCE = 1e-4;
const START = { shape: 10, itemPrecision: 4 };
/** The starting shape counts as this many persons or items. */
const SHAPE_WEIGHT = 2;

export interface Precisions {
  values: Float64Array;
  shape: number;
}

export function startingPrecisions(count: number, side: 'person' | 'item'): Precisions {
  return { values: new Float64Array(count).fill(side === 'item' ? START.itemPrecision : 1), shape: START.shape };
}

/** By person or item: its times, and their weighted squared errors at a precision of one on its own side. */
export interface Misfit {
  counts: Int32Array;
  squares: Float64Array;
}

/** Writes each time's precision, which is low for an outlier, and adds up the misfits. A missing time gets zero. */
export function weighTimes(
  weights: Float32Array,
  { person, item }: Cells,
  values: Float32Array,
  { means, variances }: Projection,
  [byPerson, byItem]: [Float64Array, Float64Array],
  [personSquares, itemSquares]: [Float64Array, Float64Array],
): void {
  for (let cell = 0; cell < values.length; cell++) {
    const error = values[cell] - means[cell];
    if (Number.isNaN(error)) continue;
    const i = person[cell],
      j = item[cell];
    const square = error * error + variances[cell] + LEAST_VARIANCE;
    const precision = byPerson[i] * byItem[j];
    const weight = (FREEDOM + 1) / (FREEDOM + precision * square);
    weights[cell] = weight * precision;
    personSquares[i] += weight * square * byItem[j];
    itemSquares[j] += weight * square * byPerson[i];
  }
}

/** Each one's posterior mean, where the prior's is `centre`. */
export function updatePrecisions({ values, shape }: Precisions, { counts, squares }: Misfit, centre: number): void {
  for (let at = 0; at < values.length; at++)
    values[at] = (counts[at] + 2 * shape) / (squares[at] + (2 * shape) / centre);
}

/** A gamma's shape is about one over the variance of its logarithm. */
export function learnShape({ values, shape }: Precisions, counts: Int32Array): number {
  let [count, sum, squares] = [0, 0, 0];
  counts.forEach((times, at) => {
    if (times === 0) return;
    const logarithm = Math.log(values[at]);
    count++;
    sum += logarithm;
    squares += logarithm ** 2 + 1 / (times / 2 + shape);
  });
  return (count + SHAPE_WEIGHT) / (squares - sum ** 2 / count + SHAPE_WEIGHT / START.shape);
}
