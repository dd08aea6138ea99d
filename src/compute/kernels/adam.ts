// Weights are followed, `span` bytes apart, by their gradients, first moments and second moments.
// `rate` includes Adam's bias corrections. A step clears the gradient that it used.
import { multiplyAdd } from './lanes';
import { integerAt, Matrix, rowAt, rowBytes } from './matrix';

/** Steps the single row of `weights`. */
export function adam(
  weights: Matrix,
  span: usize,
  rate: f32,
  shrink: f32,
  decay1: f32,
  decay2: f32,
  epsilon: f32,
): void {
  step(weights.data, rowBytes(weights), span, rate, 1 - shrink, decay1, decay2, epsilon);
}

/** Steps each listed row once, however often it is listed. `marks` holds a zero byte per table row, before and after. */
export function adamRows(
  table: Matrix,
  indices: usize,
  count: i32,
  marks: usize,
  shrinkScales: usize,
  span: usize,
  rate: f32,
  shrink: f32,
  decay1: f32,
  decay2: f32,
  epsilon: f32,
): void {
  for (let index = 0; index < count; index++) {
    const row = integerAt(indices, index);
    if (load<u8>(marks + <usize>row)) continue;
    store<u8>(marks + <usize>row, 1);
    const keep: f32 = 1 - shrink * load<f32>(shrinkScales + ((<usize>row) << 2));
    step(rowAt(table, row), rowBytes(table), span, rate, keep, decay1, decay2, epsilon);
  }
  for (let index = 0; index < count; index++) store<u8>(marks + <usize>integerAt(indices, index), 0);
}

// @inline
function step(
  start: usize,
  bytes: usize,
  span: usize,
  rate: f32,
  keep: f32,
  decay1: f32,
  decay2: f32,
  epsilon: f32,
): void {
  const rates = f32x4.splat(-rate);
  const keeps = f32x4.splat(keep);
  const gain1 = f32x4.splat(1 - decay1);
  const gain2 = f32x4.splat(1 - decay2);
  const epsilons = f32x4.splat(epsilon);
  // A dead unit's moments would decay into denormals, which many processors handle a hundred times slower.
  const floor = f32x4.splat(1e-16);
  for (let weight = start; weight < start + bytes; weight += 16) {
    const gradient = f32x4.add(v128.load(weight + span), floor);
    let first = v128.load(weight + 2 * span);
    let second = v128.load(weight + 3 * span);
    first = multiplyAdd(first, gain1, f32x4.sub(gradient, first));
    second = multiplyAdd(second, gain2, f32x4.sub(f32x4.mul(gradient, gradient), second));
    const change = f32x4.div(first, f32x4.add(f32x4.sqrt(second), epsilons));
    v128.store(weight, multiplyAdd(f32x4.mul(keeps, v128.load(weight)), rates, change));
    v128.store(weight + span, f32x4.splat(0));
    v128.store(weight + 2 * span, first);
    v128.store(weight + 3 * span, second);
  }
}
