// What a BERT layer needs besides its products.
import { dot16, exp, laneSum, multiplyAdd, relu } from './lanes';
import { Matrix, rowAt, rowBytes } from './matrix';

/** values = x·Φ(x), with the normal tail of Abramowitz and Stegun's 26.2.17, which is good to 10⁻⁷. */
export function gelu(values: Matrix, rows: i32): void {
  const one = f32x4.splat(1);
  const end = rowAt(values, rows);
  for (let at = values.data; at < end; at += 16) {
    const x = v128.load(at);
    const size = f32x4.abs(x);
    const t = f32x4.div(one, multiplyAdd(one, size, f32x4.splat(0.2316419)));
    let series = multiplyAdd(f32x4.splat(-1.821255978), t, f32x4.splat(1.330274429));
    series = multiplyAdd(f32x4.splat(1.781477937), t, series);
    series = multiplyAdd(f32x4.splat(-0.356563782), t, series);
    series = multiplyAdd(f32x4.splat(0.31938153), t, series);
    const density = f32x4.mul(exp(f32x4.mul(f32x4.mul(x, x), f32x4.splat(-0.5))), f32x4.splat(0.39894228));
    v128.store(at, f32x4.sub(relu(x), f32x4.mul(f32x4.mul(size, density), f32x4.mul(t, series))));
  }
}

/** Gives each row mean 0 and variance 1, then multiplies it by `gain` and adds `bias`. */
export function normaliseRows(values: Matrix, gain: Matrix, bias: Matrix, epsilon: f32, rows: i32): void {
  const bytes = rowBytes(values);
  const count = <f32>values.columns;
  for (let row = 0; row < rows; row++) {
    const to = rowAt(values, row);
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) sum = f32x4.add(sum, v128.load(to + at));
    const mean = f32x4.splat(laneSum(sum) / count);
    sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const deviation = f32x4.sub(v128.load(to + at), mean);
      sum = multiplyAdd(sum, deviation, deviation);
    }
    const scale = f32x4.splat(<f32>1 / Mathf.sqrt(laneSum(sum) / count + epsilon));
    for (let at: usize = 0; at < bytes; at += 16) {
      const standard = f32x4.mul(f32x4.sub(v128.load(to + at), mean), scale);
      v128.store(to + at, multiplyAdd(v128.load(bias.data + at), standard, v128.load(gain.data + at)));
    }
  }
}

/**
 * Self-attention among `count` rows from `first`, whose results replace the queries.
 * A head's columns come in sixteens. `scores` is room for `count` + 4 floats.
 */
export function selfAttend(
  queries: Matrix,
  keys: Matrix,
  values: Matrix,
  scores: usize,
  heads: i32,
  first: i32,
  count: i32,
): void {
  const headBytes = rowBytes(queries) / <usize>heads;
  const scale: f32 = 1 / Mathf.sqrt(<f32>(queries.columns / heads));
  const end = scores + ((<usize>count) << 2);
  const keyStride = keys.stride;
  const valueStride = values.stride;
  for (let head: usize = 0; head < rowBytes(queries); head += headBytes) {
    for (let row = first; row < first + count; row++) {
      const query = rowAt(queries, row) + head;
      for (let score = scores, key = rowAt(keys, first) + head; score < end; score += 4, key += keyStride) {
        let sum = f32x4.splat(0);
        for (let at: usize = 0; at < headBytes; at += 64) sum = f32x4.add(sum, dot16(query + at, key + at));
        store<f32>(score, laneSum(sum) * scale);
      }
      const share = f32x4.splat(<f32>1 / exponentiate(scores, end));
      for (let at: usize = 0; at < headBytes; at += 64) {
        let a = f32x4.splat(0),
          b = a,
          c = a,
          d = a;
        for (let score = scores, from = rowAt(values, first) + head + at; score < end; score += 4) {
          const weight = v128.load32_splat(score);
          a = multiplyAdd(a, weight, v128.load(from));
          b = multiplyAdd(b, weight, v128.load(from, 16));
          c = multiplyAdd(c, weight, v128.load(from, 32));
          d = multiplyAdd(d, weight, v128.load(from, 48));
          from += valueStride;
        }
        v128.store(query + at, f32x4.mul(a, share));
        v128.store(query + at, f32x4.mul(b, share), 16);
        v128.store(query + at, f32x4.mul(c, share), 32);
        v128.store(query + at, f32x4.mul(d, share), 48);
      }
    }
  }
}

/** Replaces each score by e^(score − the highest), and returns their sum. */
function exponentiate(scores: usize, end: usize): f32 {
  let highest = load<f32>(scores);
  for (let at = scores; at < end; at += 4) if (load<f32>(at) > highest) highest = load<f32>(at);
  v128.store(end, f32x4.splat(-Infinity));
  let sum = f32x4.splat(0);
  for (let at = scores; at < end; at += 16) {
    const weights = exp(f32x4.sub(v128.load(at), f32x4.splat(highest)));
    v128.store(at, weights);
    sum = f32x4.add(sum, weights);
  }
  return laneSum(sum);
}
