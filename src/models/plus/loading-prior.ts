// The distribution that the items' vectors come from. Its mean loading is the effect that all items share (ability, or
// speed), so shrinkage cannot erase that; and its covariance shrinks away the factors that the data do not need.
import { diagonal, inverse, timesVector } from '../../numeric/linear-algebra';
import { pack, SIZE, sumRows, unpackBelief, type Normal } from './belief-rows';

/** What is expected of one outcome's items before any is seen. */
export interface Expectation {
  /** The factor that starts as the shared effect, and its loading. */
  factor: number;
  loading: number;
  interceptSpread: number;
  loadingSpread: number;
}

export const EXPECTED = {
  scores: { factor: 1, loading: 1, interceptSpread: 1, loadingSpread: 0.08 },
  times: { factor: 2, loading: 0.3, interceptSpread: 0.5, loadingSpread: 0.1 },
} satisfies Record<string, Expectation>;

/** The expectation counts as this many items. */
const WEIGHTS = { mean: 1, covariance: 2 };

/** With its spreads multiplied by `widening`. */
export function expectedItems(expected: Expectation, intercept: number, widening = 1): Normal {
  const mean = new Float64Array(SIZE);
  [mean[0], mean[expected.factor]] = [intercept, expected.loading];
  const spreads = Array.from(mean, (_, at) => (at ? expected.loadingSpread : expected.interceptSpread));
  return { mean, covariance: diagonal(spreads.map((spread) => (widening * spread) ** 2)) };
}

/** One step of empirical Bayes, from the beliefs about the items that have responses. */
export function learnPrior(before: Normal, rows: Float32Array, answered: Int32Array): Normal {
  const count = answered.length;
  if (count === 0) return before;
  const found = unpackBelief(sumRows(rows, answered).map((sum) => sum / count));
  const blend = (own: Float64Array, other: Float64Array, weight: number): Float64Array =>
    own.map((value, at) => (count * value + weight * other[at]) / (count + weight));
  return {
    mean: blend(found.mean, before.mean, WEIGHTS.mean),
    covariance: blend(found.covariance, before.covariance, WEIGHTS.covariance),
  };
}

export function asEvidence({ mean, covariance }: Normal): Float32Array {
  const precision = inverse(covariance);
  return pack(timesVector(precision, mean), precision);
}
