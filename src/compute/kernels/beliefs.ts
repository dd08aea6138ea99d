// Normal beliefs about vectors of 12. A row holds a vector, and then the upper triangle of a symmetric matrix whose
// entries off the diagonal are scaled by √2, so that the trace of a product is a dot product.
// For a belief they are the mean and second moment; for evidence, the linear term and precision.
import { addTo, exp, laneSums, multiplyAdd } from './lanes';
import { integerAt, Matrix, rowAt } from './matrix';

const SIZE: usize = 12;
const VECTOR_BYTES: usize = 48;
const ROW_BYTES: usize = 368;
const SQUARE = memory.data(576, 16);

/** The mean and variance of each cell's dot product of a person's vector and an item's. */
export function projectCells(
  means: usize,
  variances: usize,
  persons: Matrix,
  items: Matrix,
  personOfCell: usize,
  itemOfCell: usize,
  count: i32,
): void {
  const personData = persons.data,
    itemData = items.data,
    stride = persons.stride;
  for (let at: usize = 0; at < (<usize>count) << 2; at += 4) {
    const person = personData + load<u32>(personOfCell + at) * stride;
    const item = itemData + load<u32>(itemOfCell + at) * stride;
    // A loop, since the compiler would otherwise load both rows whole and run out of registers.
    let squares = f32x4.splat(0);
    for (let part = VECTOR_BYTES; part < ROW_BYTES; part += 80)
      squares = f32x4.add(squares, dot20(person + part, item + part));
    const products = dotVectors(person, item);
    const sums = laneSums(products, squares, products, squares);
    const mean = f32x4.extract_lane(sums, 0);
    store<f32>(means + at, mean);
    store<f32>(variances + at, abs(f32x4.extract_lane(sums, 1) - mean * mean));
  }
}

/** The means of P and of P(1 − P) for normal logits, by three-point Gauss-Hermite quadrature. */
export function averageLogistic(chances: usize, slopes: usize, means: usize, variances: usize, count: i32): void {
  const centreWeight = f32x4.splat(2.0 / 3),
    sideWeight = f32x4.splat(1.0 / 6);
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    const mean = v128.load(means + at);
    const step = f32x4.sqrt(f32x4.mul(v128.load(variances + at), f32x4.splat(3)));
    const low = logistic(f32x4.sub(mean, step)),
      centre = logistic(mean),
      high = logistic(f32x4.add(mean, step));
    const chance = multiplyAdd(f32x4.mul(centre, centreWeight), f32x4.add(low, high), sideWeight);
    const sides = f32x4.add(bernoulliVariance(low), bernoulliVariance(high));
    v128.store(chances + at, chance);
    v128.store(slopes + at, multiplyAdd(f32x4.mul(bernoulliVariance(centre), centreWeight), sides, sideWeight));
  }
}

/** Each cell adds its partner's belief to its owner's evidence: the vector times `linear`, the matrix times `precision`. */
export function addEvidence(
  evidence: Matrix,
  partners: Matrix,
  ownerOfCell: usize,
  partnerOfCell: usize,
  linear: usize,
  precision: usize,
  count: i32,
): void {
  for (let cell = 0; cell < count; cell++) {
    const to = rowAt(evidence, integerAt(ownerOfCell, cell));
    const from = rowAt(partners, integerAt(partnerOfCell, cell));
    const byVector = v128.load32_splat(linear + ((<usize>cell) << 2));
    const byMatrix = v128.load32_splat(precision + ((<usize>cell) << 2));
    addScaled12(to, from, byVector);
    addScaled20(to + 48, from + 48, byMatrix);
    addScaled20(to + 128, from + 128, byMatrix);
    addScaled20(to + 208, from + 208, byMatrix);
    addScaled20(to + 288, from + 288, byMatrix);
  }
}

/** Turns each row of evidence, prior included, into a belief. */
export function believeEvidence(beliefs: Matrix, evidence: Matrix, rows: i32): void {
  for (let index = 0; index < rows; index++) {
    const from = rowAt(evidence, index),
      to = rowAt(beliefs, index);
    for (let row: usize = 0, at = from + VECTOR_BYTES; row < SIZE; row++) {
      for (let column = row; column < SIZE; column++, at += 4) {
        const entry = load<f32>(at) * (column == row ? <f32>1 : Mathf.SQRT1_2);
        store<f32>(entryAt(row, column), entry);
        store<f32>(entryAt(column, row), entry);
      }
    }
    invertSquare();
    memory.fill(to, 0, ROW_BYTES);
    for (let row: usize = 0; row < SIZE; row++) addScaled12(to, entryAt(row, 0), v128.load32_splat(from + (row << 2)));
    for (let row: usize = 0, at = to + VECTOR_BYTES; row < SIZE; row++) {
      for (let column = row; column < SIZE; column++, at += 4) {
        const moment = load<f32>(entryAt(row, column)) + load<f32>(to + (row << 2)) * load<f32>(to + (column << 2));
        store<f32>(at, moment * (column == row ? <f32>1 : Mathf.SQRT2));
      }
    }
  }
}

/** By sweeping each pivot in turn. */
function invertSquare(): void {
  for (let pivot: usize = 0; pivot < SIZE; pivot++) {
    const first = entryAt(pivot, 0);
    const scale = f32x4.splat(<f32>1 / load<f32>(entryAt(pivot, pivot)));
    store<f32>(entryAt(pivot, pivot), 1);
    for (let at = first; at < first + VECTOR_BYTES; at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
    for (let row: usize = 0; row < SIZE; row++) {
      if (row == pivot) continue;
      const factor = f32x4.splat(-load<f32>(entryAt(row, pivot)));
      store<f32>(entryAt(row, pivot), 0);
      addScaled12(entryAt(row, 0), first, factor);
    }
  }
}

// @inline
function entryAt(row: usize, column: usize): usize {
  return SQUARE + row * VECTOR_BYTES + (column << 2);
}

// @inline
function logistic(logit: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, exp(f32x4.neg(logit))));
}

// @inline
function bernoulliVariance(chance: v128): v128 {
  return f32x4.mul(chance, f32x4.sub(f32x4.splat(1), chance));
}

// @inline
function dotVectors(left: usize, right: usize): v128 {
  const sum = multiplyAdd(f32x4.mul(v128.load(left), v128.load(right)), v128.load(left, 16), v128.load(right, 16));
  return multiplyAdd(sum, v128.load(left, 32), v128.load(right, 32));
}

// @inline
function dot20(left: usize, right: usize): v128 {
  const rest = f32x4.mul(v128.load(left, 48), v128.load(right, 48));
  return f32x4.add(dotVectors(left, right), multiplyAdd(rest, v128.load(left, 64), v128.load(right, 64)));
}

// @inline
function addScaled12(to: usize, from: usize, scale: v128): void {
  addTo(to, f32x4.mul(scale, v128.load(from)));
  v128.store(to, multiplyAdd(v128.load(to, 16), scale, v128.load(from, 16)), 16);
  v128.store(to, multiplyAdd(v128.load(to, 32), scale, v128.load(from, 32)), 32);
}

// @inline
function addScaled20(to: usize, from: usize, scale: v128): void {
  addScaled12(to, from, scale);
  v128.store(to, multiplyAdd(v128.load(to, 48), scale, v128.load(from, 48)), 48);
  v128.store(to, multiplyAdd(v128.load(to, 64), scale, v128.load(from, 64)), 64);
}
