import { ascendingOrder, concatenate, take } from '../../numeric/arrays';
import { covariance } from './kernel';
import type { Process } from './regression';

/** Regression takes the cube of this, so a larger bank is cut into parts. */
const MOST_KNOWN = 1600;

export interface Neighbourhood {
  known: Int32Array;
  unknown: Int32Array;
}

/** Halves the items between two that are far apart, until every part is small enough. */
export function neighbourhoods(process: Process, { known, unknown }: Neighbourhood): Neighbourhood[] {
  if (known.length <= MOST_KNOWN || process.kernels.length === 0) return [{ known, unknown }];
  const all = concatenate([known, unknown]);
  const likeness = (item: number): Float32Array =>
    covariance(process.kernels, process.weights, Int32Array.of(item), all);
  const leastLike = (values: Float32Array): number => known[ascendingOrder(values.slice(0, known.length))[0]];
  const toFirst = likeness(leastLike(likeness(known[0])));
  const order = ascendingOrder(likeness(leastLike(toFirst)).map((value, at) => value - toFirst[at]));
  let [cut, passed] = [0, 0];
  while (passed < known.length / 2) if (order[cut++] < known.length) passed++;
  return [order.subarray(0, cut), order.subarray(cut)].flatMap((half) => {
    const side = (isKnown: boolean): Int32Array =>
      take(
        all,
        half.filter((at) => at < known.length === isKnown),
      );
    return neighbourhoods(process, { known: side(true), unknown: side(false) });
  });
}
