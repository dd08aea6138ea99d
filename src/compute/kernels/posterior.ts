import { exp, laneSum, multiplyAdd } from './lanes';
import { Matrix, rowAt, rowBytes } from './matrix';

/**
 * Turns each row of `weights` from costs c at the `nodes` θ into a posterior ∝ exp(l·θ − ½·p·θ² − c).
 * A row of `moments` goes in as (l, p), and comes out as the mean, the variance and ln of the normalising sum.
 */
export function normalisePosteriors(weights: Matrix, moments: Matrix, nodes: usize, rows: i32): void {
  const bytes = rowBytes(weights);
  for (let row = 0; row < rows; row++) {
    const values = rowAt(weights, row);
    const to = rowAt(moments, row);
    const linear = v128.load32_splat(to);
    const quadratic = f32x4.splat(-0.5 * load<f32>(to, 4));
    let peaks = f32x4.splat(-Infinity);
    for (let at: usize = 0; at < bytes; at += 16) {
      const node = v128.load(nodes + at);
      const value = f32x4.sub(f32x4.mul(node, multiplyAdd(linear, quadratic, node)), v128.load(values + at));
      v128.store(values + at, value);
      peaks = f32x4.pmax(peaks, value);
    }
    peaks = f32x4.pmax(peaks, f32x4.shuffle(peaks, peaks, 2, 3, 0, 1));
    peaks = f32x4.pmax(peaks, f32x4.shuffle(peaks, peaks, 1, 0, 3, 2));
    let totals = f32x4.splat(0),
      firsts = totals,
      seconds = totals;
    for (let at: usize = 0; at < bytes; at += 16) {
      const weight = exp(f32x4.sub(v128.load(values + at), peaks));
      v128.store(values + at, weight);
      totals = f32x4.add(totals, weight);
      firsts = multiplyAdd(firsts, weight, v128.load(nodes + at));
    }
    const total = laneSum(totals);
    const mean = laneSum(firsts) / total;
    const scale = f32x4.splat(1 / total);
    for (let at: usize = 0; at < bytes; at += 16) {
      const weight = f32x4.mul(v128.load(values + at), scale);
      const deviation = f32x4.sub(v128.load(nodes + at), f32x4.splat(mean));
      v128.store(values + at, weight);
      seconds = multiplyAdd(seconds, weight, f32x4.mul(deviation, deviation));
    }
    store<f32>(to, mean);
    store<f32>(to, laneSum(seconds), 4);
    store<f32>(to, f32x4.extract_lane(peaks, 0) + Mathf.log(total), 8);
  }
}
