import { take } from '../../numeric/arrays';
import { dot } from '../../numeric/linear-algebra';
import type { Evidence } from './evidence';
import { covariance, type Kernel } from './kernel';
import { WHITENED_COLUMNS, Whitener } from './whitener';

/** value = level + Σ a function from each kernel + the item's own part + sampling error, with a flat prior on the level. */
export interface Process {
  kernels: Kernel[];
  /** The variance of each kernel's function. */
  weights: number[];
  /** The variance of the item's own part. */
  unexplained: number;
}

/** Generalised least squares for the level, once the whitener holds the values' covariance K. */
export interface Levelled {
  level: number;
  /** K⁻¹·1 */
  pull: Float64Array;
  /** 1ᵀ·K⁻¹·1 */
  precision: number;
  /** K⁻¹·(values − level) */
  residual: Float64Array;
}

export function findLevel(solve: (vector: Float64Array) => Float64Array, values: Float64Array): Levelled {
  const pull = solve(new Float64Array(values.length).fill(1));
  const precision = pull.reduce((sum, value) => sum + value, 0);
  const level = dot(pull, values) / precision;
  return { level, pull, precision, residual: solve(values.map((value) => value - level)) };
}

/** Writes to `out` the true value of each `known` item given the others, and of each `unknown` item given them all. */
export function regress(
  process: Process,
  evidence: Evidence,
  known: Int32Array,
  unknown: Int32Array,
  out: Evidence,
): void {
  const { kernels, weights, unexplained } = process;
  const values = take(evidence.value, known);
  const noise = take(evidence.variance, known).map((variance) => variance + unexplained);
  const whitener = kernels.length > 0 ? new Whitener(known.length) : null;
  whitener?.factor(covariance(kernels, weights, known), noise);
  const solve = (vector: Float64Array): Float64Array =>
    whitener?.solve(vector) ?? vector.map((value, at) => value / noise[at]);
  const { level, pull, precision, residual } = findLevel(solve, values);

  // Leaving one out needs no refit (Dubrule, 1983).
  const diagonal = whitener?.inverseDiagonal() ?? pull;
  known.forEach((item, at) => {
    const variance = 1 / (diagonal[at] - pull[at] ** 2 / precision);
    out.value[item] = values[at] - residual[at] * variance;
    out.variance[item] = Math.max(unexplained, variance - evidence.variance[item]);
  });

  for (let first = 0; first < unknown.length; first += WHITENED_COLUMNS) {
    const items = unknown.subarray(first, first + WHITENED_COLUMNS);
    const cross = covariance(kernels, weights, known, items);
    const explained = whitener?.explained(cross);
    items.forEach((item, column) => {
      let [mean, unlevelled] = [level, 1];
      for (let row = 0; row < known.length; row++) {
        mean += cross[row * items.length + column] * residual[row];
        unlevelled -= cross[row * items.length + column] * pull[row];
      }
      const own = kernels.reduce((sum, kernel, index) => sum + weights[index] * kernel.own(item), 0);
      out.value[item] = mean;
      out.variance[item] = unexplained + Math.max(0, own - (explained?.[column] ?? 0)) + unlevelled ** 2 / precision;
    });
  }
}
