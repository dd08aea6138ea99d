// Arithmetic on four floats at a time.

// @inline
export function multiplyAdd(sum: v128, left: v128, right: v128): v128 {
  return f32x4.add(sum, f32x4.mul(left, right));
}

// @inline
export function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

// @inline
export function relu(value: v128): v128 {
  return f32x4.pmax(value, f32x4.splat(0));
}

/** The gradient through a ReLU whose output was `activation`. */
// @inline
export function whereActive(gradient: v128, activation: v128): v128 {
  return v128.and(gradient, f32x4.gt(activation, f32x4.splat(0)));
}

/** Lane k of the result is the sum of the lanes of argument k. */
// @inline
export function laneSums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

// @inline
export function laneSum(value: v128): f32 {
  return f32x4.extract_lane(laneSums(value, value, value, value), 0);
}

/** A dot product of 16 floats, with its lanes not yet summed. */
// @inline
export function dot16(left: usize, right: usize): v128 {
  const low = multiplyAdd(f32x4.mul(v128.load(left), v128.load(right)), v128.load(left, 16), v128.load(right, 16));
  const high = f32x4.mul(v128.load(left, 32), v128.load(right, 32));
  return f32x4.add(low, multiplyAdd(high, v128.load(left, 48), v128.load(right, 48)));
}

/** eˣ = 2ⁿ·eʳ with |r| ≤ ½ ln 2, by Taylor's series. x is held within ±30, so no result is a slow denormal. */
// @inline
export function exp(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-30)), f32x4.splat(30));
  // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  const shifted = multiplyAdd(rounder, x, f32x4.splat(Mathf.LOG2E));
  const r = multiplyAdd(x, f32x4.sub(shifted, rounder), f32x4.splat(-Mathf.LN2));
  let series = multiplyAdd(f32x4.splat(1.0 / 120), r, f32x4.splat(1.0 / 720));
  series = multiplyAdd(f32x4.splat(1.0 / 24), r, series);
  series = multiplyAdd(f32x4.splat(1.0 / 6), r, series);
  series = multiplyAdd(f32x4.splat(0.5), r, series);
  series = multiplyAdd(f32x4.splat(1), r, series);
  series = multiplyAdd(f32x4.splat(1), r, series);
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

// @inline
export function tanh(value: v128): v128 {
  const one = f32x4.splat(1);
  const growth = exp(f32x4.add(value, value));
  return f32x4.div(f32x4.sub(growth, one), f32x4.add(growth, one));
}
