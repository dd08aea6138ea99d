// Turns each cell's outcome into a normal site, four cells at a time. Columns are padded to whole vectors, and the padding's
// means stay zero.
import { laneSum, multiplyAdd } from './lanes';

/** `linear` and `precision` come in as the means of P and of P(1 − P). A missing score gets zeros. */
export function scoreSites(
  linear: usize,
  precision: usize,
  scores: usize,
  means: usize,
  longestStep: f32,
  count: i32,
): void {
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    const surprise = f32x4.sub(v128.load(scores + at), v128.load(linear + at));
    const known = f32x4.eq(surprise, surprise);
    const slope = f32x4.pmax(v128.load(precision + at), f32x4.div(f32x4.abs(surprise), f32x4.splat(longestStep)));
    v128.store(linear + at, v128.and(known, multiplyAdd(surprise, slope, v128.load(means + at))));
    v128.store(precision + at, v128.and(known, slope));
  }
}

/**
 * For Student's t noise: `precision` comes in as each cell's own, and is lowered for an outlier. `variances` are
 * replaced by the squared errors times that precision. A missing time gets zeros.
 */
export function timeSites(
  linear: usize,
  precision: usize,
  times: usize,
  means: usize,
  variances: usize,
  freedom: f32,
  leastVariance: f32,
  count: i32,
): void {
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    const time = v128.load(times + at),
      own = v128.load(precision + at);
    const known = f32x4.eq(time, time),
      error = f32x4.sub(time, v128.load(means + at));
    const square = multiplyAdd(f32x4.add(v128.load(variances + at), f32x4.splat(leastVariance)), error, error);
    const weight = f32x4.div(f32x4.mul(own, f32x4.splat(freedom + 1)), multiplyAdd(f32x4.splat(freedom), own, square));
    v128.store(precision + at, v128.and(known, weight));
    v128.store(linear + at, v128.and(known, f32x4.mul(weight, time)));
    v128.store(variances + at, v128.and(known, f32x4.mul(weight, square)));
  }
}

/** The sum of the means' squared changes, each counted less where its precision is under `full`. Keeps the means. */
export function weighChanges(last: usize, means: usize, precision: usize, full: f32, count: i32): f64 {
  let sum: f64 = 0;
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    const mean = v128.load(means + at);
    const change = f32x4.sub(mean, v128.load(last + at));
    const weight = f32x4.pmin(v128.load(precision + at), f32x4.splat(full));
    sum += <f64>laneSum(f32x4.mul(f32x4.mul(change, change), weight));
    v128.store(last + at, mean);
  }
  return sum / <f64>full;
}
