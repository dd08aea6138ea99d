// The lognormal times are linear in speed and in time intensity, so a few sums say all that they know.
import { LANES } from './cell-groups';
import { INTENSITY, ITEM_SIZE, LOG_PRECISION } from './item-prior';
import type { Times } from './observations';
import type { Population } from './population';

/** Of ln seconds. Times that never vary would otherwise drive φ to infinity. */
const LEAST_VARIANCE = 1e-4;

/** What each person's times say of them. With no times it is the population's standard normal ability. */
export class PersonEvidence {
  /** With speed integrated out, ability's density is ∝ exp(linear · θ − ½ · precision · θ²). */
  readonly linear: Float64Array;
  readonly precision: Float64Array;
  /** Speed given ability is Normal(speedBase + speedSlope · θ, speedVariance). */
  readonly speedBase: Float64Array;
  readonly speedSlope: Float64Array;
  readonly speedVariance: Float64Array;

  constructor(persons: number) {
    const zeros = (): Float64Array => new Float64Array(persons);
    [this.linear, this.speedBase, this.speedSlope, this.speedVariance] = [zeros(), zeros(), zeros(), zeros()];
    this.precision = zeros().fill(1);
  }

  update({ byPerson, means }: Times, items: Float64Array, { slope, variance }: Population): void {
    const pairs = byPerson.pairs();
    for (let item = 0; item < means.length; item++) {
      const weight = Math.exp(2 * items[ITEM_SIZE * item + LOG_PRECISION]);
      pairs[2 * item] = weight;
      pairs[2 * item + 1] = weight * (items[ITEM_SIZE * item + INTENSITY] - means[item]);
    }
    const sums = byPerson.sums();
    for (let person = 0; person < this.linear.length; person++) {
      // Σφ², and Σφ²(λ − ln t).
      const information = sums[LANES * person];
      const lead = sums[LANES * person + 1] - sums[LANES * person + 2];
      const shrinkage = 1 / (1 + information * variance);
      this.linear[person] = slope * lead * shrinkage;
      this.precision[person] = 1 + slope * slope * information * shrinkage;
      this.speedBase[person] = variance * lead * shrinkage;
      this.speedSlope[person] = slope * shrinkage;
      this.speedVariance[person] = variance * shrinkage;
    }
  }
}

export interface ItemEvidence {
  count: number;
  /** The mean of ln t + ζ, which estimates λ, and the sum of squares about it. */
  centre: number;
  squares: number;
}

/** Given each person's speed, and its variance unless it is taken as known. */
export function itemEvidence(
  times: Times,
  speeds: Float64Array,
  variances?: Float64Array,
): (item: number) => ItemEvidence {
  const pairs = times.byItem.pairs();
  for (let person = 0; person < speeds.length; person++) {
    pairs[2 * person] = speeds[person];
    pairs[2 * person + 1] = speeds[person] ** 2 + (variances ? variances[person] : 0);
  }
  const sums = times.byItem.sums();
  return (item) => {
    const count = times.byItem.counts[item];
    const shift = count && sums[LANES * item] / count;
    const squares = times.squares[item] + sums[LANES * item + 1] + 2 * sums[LANES * item + 2] - count * shift ** 2;
    return { count, centre: times.means[item] + shift, squares: Math.max(count * LEAST_VARIANCE, squares) };
  };
}
