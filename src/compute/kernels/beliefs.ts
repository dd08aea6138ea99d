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
  for (let cell = 0; cell < count;) {
    const person = rowAt(persons, integerAt(personOfCell, cell));
    // Loads bound the speed, so a person's next cells share those of the person's row. A lone cell fills all the lanes.
    const step = i32(startsRun(personOfCell, cell, count));
    const first = rowAt(items, integerAt(itemOfCell, cell)),
      second = rowAt(items, integerAt(itemOfCell, cell + step)),
      third = rowAt(items, integerAt(itemOfCell, cell + 2 * step)),
      fourth = rowAt(items, integerAt(itemOfCell, cell + 3 * step));
    const mean = dotWithFour(person, first, second, third, fourth, 0, VECTOR_BYTES);
    const square = dotWithFour(person, first, second, third, fourth, VECTOR_BYTES, ROW_BYTES);
    const variance = f32x4.abs(f32x4.sub(square, f32x4.mul(mean, mean)));
    const at = (<usize>cell) << 2;
    if (step) {
      v128.store(means + at, mean);
      v128.store(variances + at, variance);
    } else {
      v128.store32_lane(means + at, mean, 0);
      v128.store32_lane(variances + at, variance, 0);
    }
    cell += 1 + 3 * step;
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
    const byVector = linear + ((<usize>cell) << 2),
      byMatrix = precision + ((<usize>cell) << 2);
    if (startsRun(ownerOfCell, cell, count)) {
      const second = rowAt(partners, integerAt(partnerOfCell, ++cell)),
        third = rowAt(partners, integerAt(partnerOfCell, ++cell)),
        fourth = rowAt(partners, integerAt(partnerOfCell, ++cell));
      addFromFour(to, from, second, third, fourth, byVector, 0, VECTOR_BYTES);
      addFromFour(to, from, second, third, fourth, byMatrix, VECTOR_BYTES, ROW_BYTES);
    } else if (startsRun(partnerOfCell, cell, count)) {
      const second = rowAt(evidence, integerAt(ownerOfCell, ++cell)),
        third = rowAt(evidence, integerAt(ownerOfCell, ++cell)),
        fourth = rowAt(evidence, integerAt(ownerOfCell, ++cell));
      addToFour(from, to, second, third, fourth, byVector, 0, VECTOR_BYTES);
      addToFour(from, to, second, third, fourth, byMatrix, VECTOR_BYTES, ROW_BYTES);
    } else {
      addScaled12(to, from, v128.load32_splat(byVector));
      const scale = v128.load32_splat(byMatrix);
      for (let at = VECTOR_BYTES; at < ROW_BYTES; at += 80) addScaled20(to + at, from + at, scale);
    }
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

/** Whether this cell and the next three have the same key. */
// @inline
function startsRun(keys: usize, cell: i32, count: i32): bool {
  const at = keys + ((<usize>cell) << 2);
  return cell + 4 <= count && i32x4.all_true(i32x4.eq(v128.load(at), v128.load32_splat(at)));
}

// @inline
function dotWithFour(row: usize, a: usize, b: usize, c: usize, d: usize, start: usize, end: usize): v128 {
  let sumA = f32x4.splat(0),
    sumB = sumA,
    sumC = sumA,
    sumD = sumA;
  for (let at = start; at < end; at += 16) {
    const shared = v128.load(row + at);
    sumA = multiplyAdd(sumA, shared, v128.load(a + at));
    sumB = multiplyAdd(sumB, shared, v128.load(b + at));
    sumC = multiplyAdd(sumC, shared, v128.load(c + at));
    sumD = multiplyAdd(sumD, shared, v128.load(d + at));
  }
  return laneSums(sumA, sumB, sumC, sumD);
}

// @inline
function addFromFour(to: usize, a: usize, b: usize, c: usize, d: usize, scales: usize, start: usize, end: usize): void {
  const byA = v128.load32_splat(scales),
    byB = v128.load32_splat(scales, 4),
    byC = v128.load32_splat(scales, 8),
    byD = v128.load32_splat(scales, 12);
  for (let at = start; at < end; at += 16) {
    const half = multiplyAdd(multiplyAdd(v128.load(to + at), byA, v128.load(a + at)), byB, v128.load(b + at));
    v128.store(to + at, multiplyAdd(multiplyAdd(half, byC, v128.load(c + at)), byD, v128.load(d + at)));
  }
}

// @inline
function addToFour(from: usize, a: usize, b: usize, c: usize, d: usize, scales: usize, start: usize, end: usize): void {
  const byA = v128.load32_splat(scales),
    byB = v128.load32_splat(scales, 4),
    byC = v128.load32_splat(scales, 8),
    byD = v128.load32_splat(scales, 12);
  for (let at = start; at < end; at += 16) {
    const shared = v128.load(from + at);
    addTo(a + at, f32x4.mul(byA, shared));
    addTo(b + at, f32x4.mul(byB, shared));
    addTo(c + at, f32x4.mul(byC, shared));
    addTo(d + at, f32x4.mul(byD, shared));
  }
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
