// A row of `traits` is one vector: ability θ, speed ζ, difficulty β, time intensity λ.
import { addTo, dot16, laneSums, multiplyAdd, relu, whereActive } from './lanes';
import { Matrix, rowAt } from './matrix';

/** The one ReLU unit that ends each of the four towers. */
export function heads(traits: Matrix, hidden: Matrix, weights: Matrix, bias: Matrix, rows: i32): void {
  const w = weights.data;
  for (let row = 0; row < rows; row++) {
    const h = rowAt(hidden, row);
    const sums = laneSums(dot16(h, w), dot16(h + 64, w + 64), dot16(h + 128, w + 128), dot16(h + 192, w + 192));
    v128.store(rowAt(traits, row), relu(f32x4.add(sums, v128.load(bias.data))));
  }
}

/**
 * Returns the weighted sum of cross-entropies of θ − β and squared errors of λ − ζ, and writes its gradient
 * before the heads' ReLU. A NaN score or time drops that term.
 */
export function loss(
  traitGradient: Matrix,
  traits: Matrix,
  scores: usize,
  logSeconds: usize,
  scoreWeight: f32,
  timeWeight: f32,
  rows: i32,
): f32 {
  let total: f32 = 0;
  for (let row = 0; row < rows; row++) {
    const trait = v128.load(rowAt(traits, row));
    const score = load<f32>(scores + ((<usize>row) << 2));
    const time = load<f32>(logSeconds + ((<usize>row) << 2));
    let byLogit: f32 = 0;
    let byTime: f32 = 0;
    if (!isNaN(score)) {
      const z = f32x4.extract_lane(trait, 0) - f32x4.extract_lane(trait, 2);
      const tail = Mathf.exp(-abs(z));
      total += scoreWeight * ((z + abs(z)) * 0.5 - z * score + Mathf.log(1 + tail));
      byLogit = scoreWeight * (0.5 + copysign<f32>(1 / (1 + tail) - 0.5, z) - score);
    }
    if (!isNaN(time)) {
      const error = f32x4.extract_lane(trait, 3) - f32x4.extract_lane(trait, 1) - time;
      total += timeWeight * error * error;
      byTime = 2 * timeWeight * error;
    }
    v128.store(rowAt(traitGradient, row), whereActive(f32x4(byLogit, -byTime, -byLogit, byTime), trait));
  }
  return total;
}

/** Adds to the gradients of the heads' weights and bias, and writes that of `hidden` before its ReLU. */
export function headsBackward(
  hiddenGradient: Matrix,
  weightGradient: Matrix,
  biasGradient: Matrix,
  traitGradient: Matrix,
  hidden: Matrix,
  weights: Matrix,
  rows: i32,
): void {
  for (let row = 0; row < rows; row++) addTo(biasGradient.data, v128.load(rowAt(traitGradient, row)));
  const traitStride = traitGradient.stride;
  const hiddenStride = hidden.stride;
  const outStride = hiddenGradient.stride;
  for (let at: usize = 0; at < 256; at += 16) {
    const weight = v128.load(weights.data + at);
    let sum = f32x4.splat(0);
    let trait = traitGradient.data + ((at >> 6) << 2);
    let from = hidden.data + at;
    let to = hiddenGradient.data + at;
    for (let row = 0; row < rows; row++, trait += traitStride, from += hiddenStride, to += outStride) {
      const gradient = v128.load32_splat(trait);
      const activation = v128.load(from);
      sum = multiplyAdd(sum, gradient, activation);
      v128.store(to, whereActive(f32x4.mul(gradient, weight), activation));
    }
    addTo(weightGradient.data + at, sum);
  }
}
