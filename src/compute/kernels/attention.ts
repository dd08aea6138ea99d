// Attention pools the rows of `inputs` in segments: segment s is rows starts[s] to starts[s + 1] − 1.
// `weights` holds one float a row. An empty segment pools to zero.
import { addTo, laneSum, multiplyAdd, tanh } from './lanes';
import { integerAt, Matrix, rowAt, rowBytes } from './matrix';

/** keys = tanh(keys), in place; weights = softmax(keys · context); pooled = Σ weight · input. */
export function attend(
  pooled: Matrix,
  weights: usize,
  keys: Matrix,
  context: Matrix,
  inputs: Matrix,
  starts: usize,
  segments: i32,
): void {
  const keyBytes = rowBytes(keys);
  const inputBytes = rowBytes(inputs);
  for (let segment = 0; segment < segments; segment++) {
    const first = integerAt(starts, segment);
    const end = integerAt(starts, segment + 1);
    let largest = -f32.MAX_VALUE;
    for (let row = first; row < end; row++) {
      const key = rowAt(keys, row);
      for (let at: usize = 0; at < keyBytes; at += 16) v128.store(key + at, tanh(v128.load(key + at)));
      const score = dot(key, context.data, keyBytes);
      store<f32>(weightAt(weights, row), score);
      largest = max(largest, score);
    }
    let total: f32 = 0;
    for (let row = first; row < end; row++) {
      const weight = Mathf.exp(max<f32>(load<f32>(weightAt(weights, row)) - largest, -30));
      store<f32>(weightAt(weights, row), weight);
      total += weight;
    }
    memory.fill(rowAt(pooled, segment), 0, inputBytes);
    for (let row = first; row < end; row++) {
      const weight = load<f32>(weightAt(weights, row)) / total;
      store<f32>(weightAt(weights, row), weight);
      addScaled(rowAt(pooled, segment), rowAt(inputs, row), weight, inputBytes);
    }
  }
}

/** Adds to the context's gradient, and overwrites `keys` with their gradient before the tanh. */
export function attendBackward(
  contextGradient: Matrix,
  pooledGradient: Matrix,
  pooled: Matrix,
  weights: usize,
  keys: Matrix,
  context: Matrix,
  inputs: Matrix,
  starts: usize,
  segments: i32,
): void {
  const keyBytes = rowBytes(keys);
  const inputBytes = rowBytes(inputs);
  for (let segment = 0; segment < segments; segment++) {
    const gradient = rowAt(pooledGradient, segment);
    const expected = dot(gradient, rowAt(pooled, segment), inputBytes);
    for (let row = integerAt(starts, segment); row < integerAt(starts, segment + 1); row++) {
      const byScore = load<f32>(weightAt(weights, row)) * (dot(gradient, rowAt(inputs, row), inputBytes) - expected);
      const key = rowAt(keys, row);
      addScaled(contextGradient.data, key, byScore, keyBytes);
      for (let at: usize = 0; at < keyBytes; at += 16) {
        const slope = f32x4.sub(f32x4.splat(1), f32x4.mul(v128.load(key + at), v128.load(key + at)));
        v128.store(key + at, f32x4.mul(f32x4.mul(f32x4.splat(byScore), v128.load(context.data + at)), slope));
      }
    }
  }
}

/** The part of the inputs' gradient that comes through the weighted sum. */
export function spreadPooled(
  inputGradient: Matrix,
  pooledGradient: Matrix,
  weights: usize,
  starts: usize,
  segments: i32,
): void {
  const bytes = rowBytes(inputGradient);
  for (let segment = 0; segment < segments; segment++) {
    for (let row = integerAt(starts, segment); row < integerAt(starts, segment + 1); row++) {
      memory.fill(rowAt(inputGradient, row), 0, bytes);
      addScaled(rowAt(inputGradient, row), rowAt(pooledGradient, segment), load<f32>(weightAt(weights, row)), bytes);
    }
  }
}

// @inline
function weightAt(weights: usize, row: i32): usize {
  return weights + ((<usize>row) << 2);
}

// @inline
function dot(left: usize, right: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = multiplyAdd(sum, v128.load(left + at), v128.load(right + at));
  return laneSum(sum);
}

// @inline
function addScaled(to: usize, from: usize, scale: f32, bytes: usize): void {
  const scales = f32x4.splat(scale);
  for (let at: usize = 0; at < bytes; at += 16) addTo(to + at, f32x4.mul(scales, v128.load(from + at)));
}
