import { ascendingOrder, split } from '../../numeric/arrays';
import { covariance, type Kernel } from './kernel';

const SHOWN = 3;
const ROWS_AT_A_TIME = 256;

export interface Neighbour {
  item: number;
  similarity: number;
}

/** For each of `items`, the `known` items that are most like it, by the mean of the kernels' cosines. */
export function mostSimilar(kernels: Kernel[], items: Int32Array, known: Int32Array): Neighbour[][] {
  return split(items, Math.ceil(items.length / ROWS_AT_A_TIME)).flatMap((rows) => {
    const sums = new Float32Array(rows.length * known.length);
    for (const kernel of kernels) {
      const own = Float64Array.from(known, kernel.own);
      covariance([kernel], [1 / kernels.length], rows, known).forEach((product, at) => {
        sums[at] += product / Math.sqrt(kernel.own(rows[Math.floor(at / known.length)]) * own[at % known.length]);
      });
    }
    return Array.from(rows, (_, row) => {
      const similarities = sums.subarray(row * known.length, (row + 1) * known.length);
      const nearest = ascendingOrder(similarities.map((value) => -value)).subarray(0, SHOWN);
      return Array.from(nearest, (at) => ({ item: known[at], similarity: Math.min(1, similarities[at]) })).filter(
        ({ similarity }) => similarity > 0,
      );
    });
  });
}
