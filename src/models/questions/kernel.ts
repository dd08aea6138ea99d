import { range } from '../../numeric/arrays';

/** One way in which items can be alike. */
export interface Kernel {
  /** Adds `weight` times each pair's likeness to `out`, row after row. Given one list twice, only the lower triangle. */
  addTo(out: Float32Array, rows: Int32Array, columns: Int32Array, weight: number): void;
  /** An item's likeness to itself. */
  own(item: number): number;
}

/** The kernels' weighted sum for every row and column. */
export function covariance(kernels: Kernel[], weights: number[], rows: Int32Array, columns = rows): Float32Array {
  const size = rows.length;
  const out = new Float32Array(size * columns.length);
  kernels.forEach((kernel, index) => kernel.addTo(out, rows, columns, weights[index]));
  if (rows === columns)
    for (let row = 0; row < size; row++)
      for (let column = 0; column < row; column++) out[column * size + row] = out[row * size + column];
  return out;
}

/** A table of every pair takes 12 MB at this many items. */
const MOST_REMEMBERED = 2500;

/** The same kernel, worked out once for every pair of `count` items, if they are not too many. */
export function remembered(kernel: Kernel, count: number): Kernel {
  if (count > MOST_REMEMBERED) return kernel;
  const [all, square] = [range(count), new Float32Array(count * count)];
  kernel.addTo(square, all, all, 1);
  const startOf = (item: number): number => (item * (item + 1)) >> 1;
  const triangle = new Float32Array(startOf(count));
  for (const item of all) triangle.set(square.subarray(count * item, count * item + item + 1), startOf(item));
  return {
    own: kernel.own,
    addTo(out, rows, columns, weight) {
      for (let row = 0; row < rows.length; row++)
        for (let at = 0, end = rows === columns ? row + 1 : columns.length; at < end; at++) {
          const one = rows[row],
            other = columns[at];
          out[row * columns.length + at] +=
            weight * triangle[one > other ? startOf(one) + other : startOf(other) + one];
        }
    },
  };
}

/** At most `count` of the items, evenly spaced. */
export function thin(items: Int32Array, count: number): Int32Array {
  if (items.length <= count) return items;
  return Int32Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

const SPREAD_SAMPLE = 100;
/** Texts that are nearly all alike are not magnified without limit. */
const LEAST_SPREAD = 0.05;

/** Scaled so that a weight is the variance that it explains among `items`. Empty if it cannot tell them apart. */
export function withUnitSpread(kernel: Kernel, items: Int32Array): Kernel[] {
  const sample = thin(items, SPREAD_SAMPLE);
  const own = sample.reduce((sum, item) => sum + kernel.own(item), 0) / sample.length;
  const spread = own - covariance([kernel], [1], sample).reduce((sum, value) => sum + value, 0) / sample.length ** 2;
  if (!(spread > 1e-4)) return [];
  const scale = 1 / Math.max(spread, LEAST_SPREAD);
  return [
    {
      addTo: (out, rows, columns, weight) => kernel.addTo(out, rows, columns, weight * scale),
      own: (item) => kernel.own(item) * scale,
    },
  ];
}
