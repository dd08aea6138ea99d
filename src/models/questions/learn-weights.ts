import { take } from '../../numeric/arrays';
import { cholesky, diagonal, dot, inverse, timesVector } from '../../numeric/linear-algebra';
import type { Evidence } from './evidence';
import { covariance, thin, type Kernel } from './kernel';
import { findLevel, type Process } from './regression';
import { Whitener } from './whitener';

/** The likelihood is summed over a few interleaved blocks of items, so its cost is bounded. */
const BLOCK_ITEMS = 224;
const MOST_BLOCKS = 6;
/** The standard deviation of each ln weight's normal prior. */
const PRIOR_DEVIATION = 1.5;
/** How items vary, in logits or in ln seconds, before any is seen. It counts as one item. */
export const USUAL_VARIANCE = 0.5;
/** Single precision needs some noise on the diagonal: this share of the values' variance. */
const LEAST_UNEXPLAINED = 0.005;
const MOST_STEPS = 15;
/** Steps end when the next would gain less ln posterior. */
const SETTLED = 0.02;

export interface Learnt extends Process {
  /** Laplace's approximation, up to a constant that is the same for any kernels. */
  logEvidence: number;
}

interface Block {
  values: Float64Array;
  variances: Float64Array;
  matrices: Float32Array[];
}

/** The ln posterior of the ln weights, its gradient, and the average information, which stands in for its curvature. */
interface Slope {
  height: number;
  gradient: number[];
  information: Float64Array;
}

/** The most probable weights under the restricted likelihood. A priori the kernels share half of the variance. */
export function learnWeights(kernels: Kernel[], evidence: Evidence, known: Int32Array): Learnt {
  const sample = thin(known, BLOCK_ITEMS * MOST_BLOCKS);
  const count = Math.ceil(sample.length / BLOCK_ITEMS);
  const blocks = Array.from({ length: count }, (_, block): Block => {
    const items = sample.filter((_, at) => at % count === block);
    const matrices = kernels.map((kernel) => covariance([kernel], [1], items));
    return { values: take(evidence.value, items), variances: take(evidence.variance, items), matrices };
  });
  const whitener = kernels.length > 0 ? new Whitener(blocks[0].values.length) : null;
  const spread = spreadOf(take(evidence.value, known), take(evidence.variance, known));
  const expected = [...kernels.map(() => spread / 2 / kernels.length), kernels.length > 0 ? spread / 2 : spread];

  const slopeAt = (weights: number[]): Slope => {
    const offsets = weights.map((weight, index) => Math.log(weight / expected[index]) / PRIOR_DEVIATION);
    const slope = {
      height: -dot(offsets, offsets) / 2,
      gradient: offsets.map((offset) => -offset / PRIOR_DEVIATION),
      information: diagonal(offsets.map(() => PRIOR_DEVIATION ** -2)),
    };
    for (const block of blocks) addBlock(slope, block, weights, whitener);
    return slope;
  };

  let [weights, slope, reach] = [expected, slopeAt(expected), 1];
  for (let step = 0; step < MOST_STEPS; step++) {
    const direction = timesVector(inverse(slope.information), slope.gradient);
    if (!((reach * dot(direction, slope.gradient)) / 2 > SETTLED)) break;
    const length = reach / Math.max(1, ...direction.map((change) => Math.abs(change) / PRIOR_DEVIATION));
    const tried = weights.map((weight, index) => weight * Math.exp(length * direction[index]));
    tried[kernels.length] = Math.max(tried[kernels.length], LEAST_UNEXPLAINED * spread);
    const next = slopeAt(tried);
    if (next.height > slope.height) [weights, slope] = [tried, next];
    else reach /= 2;
  }
  const lower = cholesky(slope.information);
  const occam = weights.reduce((sum, _, at) => sum + Math.log(lower[at * (weights.length + 1)] * PRIOR_DEVIATION), 0);
  return { kernels, weights: weights.slice(0, -1), unexplained: weights.at(-1)!, logEvidence: slope.height - occam };
}

/** The values' variance, in which those that are barely measured count for little. */
function spreadOf(values: Float64Array, variances: Float64Array): number {
  const trust = variances.map((variance) => USUAL_VARIANCE / (USUAL_VARIANCE + variance));
  const total = trust.reduce((sum, value) => sum + value, 0);
  const centre = dot(trust, values) / total;
  const squares = values.map((value) => (value - centre) ** 2);
  return (dot(trust, squares) + USUAL_VARIANCE) / Math.max(1, total);
}

/** With P the inverse covariance less the level's part, and Kᵢ a weighted kernel, the slope is ½(yᵀPKᵢPy − tr PKᵢ). */
function addBlock(
  slope: Slope,
  { values, variances, matrices }: Block,
  weights: number[],
  whitener: Whitener | null,
): void {
  const size = values.length;
  const unexplained = weights[matrices.length];
  const noise = variances.map((variance) => variance + unexplained);
  const logDeterminant =
    whitener?.factor(weightedSum(matrices, weights), noise) ?? noise.reduce((sum, value) => sum + Math.log(value), 0);
  const solve = (vector: Float64Array): Float64Array =>
    whitener?.solve(vector) ?? vector.map((value, at) => value / noise[at]);
  const { level, pull, precision, residual } = findLevel(solve, values);
  const centred = values.map((value) => value - level);
  slope.height -= (logDeterminant + Math.log(precision) + dot(centred, residual)) / 2;

  const projection = whitener?.inverse() ?? new Float32Array();
  for (let row = 0; row < size && whitener; row++)
    for (let at = 0; at < size; at++) projection[row * size + at] -= (pull[row] * pull[at]) / precision;
  const parts = matrices.map((matrix) => applyAndTrace(matrix, residual, projection));
  const ownTrace = (whitener?.inverseDiagonal() ?? pull).reduce((sum, value) => sum + value, 0);
  parts.push({ applied: residual, trace: ownTrace - dot(pull, pull) / precision });

  parts.forEach(({ applied, trace }, row) => {
    slope.gradient[row] += (weights[row] * (dot(applied, residual) - trace)) / 2;
    const [solved, levelled] = [solve(applied), dot(pull, applied) / precision];
    parts.forEach((other, column) => {
      const product = dot(other.applied, solved) - dot(other.applied, pull) * levelled;
      slope.information[row * parts.length + column] += (weights[row] * weights[column] * product) / 2;
    });
  });
}

function weightedSum(matrices: Float32Array[], weights: number[]): Float32Array {
  const sum = new Float32Array(matrices[0].length);
  matrices.forEach((matrix, index) => {
    const weight = weights[index];
    for (let at = 0; at < sum.length; at++) sum[at] += weight * matrix[at];
  });
  return sum;
}

/** matrix · vector, and the trace of matrix · other. Both are symmetric, so half of each is read. */
function applyAndTrace(
  matrix: Float32Array,
  vector: Float64Array,
  other: Float32Array,
): { applied: Float64Array; trace: number } {
  const size = vector.length;
  const applied = new Float64Array(size);
  let trace = 0;
  for (let row = 0; row < size; row++) {
    const [first, own] = [row * size, vector[row]];
    let [sum, products] = [0, 0];
    for (let at = 0; at < row; at++) {
      const cell = matrix[first + at];
      sum += cell * vector[at];
      applied[at] += cell * own;
      products += cell * other[first + at];
    }
    applied[row] += sum + matrix[first + row] * own;
    trace += 2 * products + matrix[first + row] * other[first + row];
  }
  return { applied, trace };
}
