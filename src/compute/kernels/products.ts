import { addTo, multiplyAdd, relu, whereActive } from './lanes';
import { Matrix, rowAt, rowBytes } from './matrix';

// What becomes of a finished sum.
const STORE = 0;
const ADD = 1;
const BIAS_RELU = 2;
const WHERE_ACTIVE = 3;
const BIAS = 4;

/** Long sums are taken in runs of this many terms, so that their operands stay in the first-level cache. */
const RUN = 64;

/** out = left · right */
export function multiply(out: Matrix, left: Matrix, right: Matrix, rows: i32): void {
  product(STORE, out, left.data, left.stride, 4, right.data, right.stride, rows, min(left.columns, RUN), 0, 0);
  addTerms(out, left.data, left.stride, 4, right, rows, RUN, left.columns);
}

/** out += left · right */
export function addProduct(out: Matrix, left: Matrix, right: Matrix, rows: i32): void {
  addTerms(out, left.data, left.stride, 4, right, rows, 0, left.columns);
}

/** out += leftᵀ · right, over the first `rows` rows of both. */
export function addTransposedProduct(out: Matrix, left: Matrix, right: Matrix, rows: i32): void {
  addTerms(out, left.data, 4, left.stride, right, left.columns, 0, rows);
}

/** out = input · weights + bias */
export function dense(out: Matrix, input: Matrix, weights: Matrix, bias: Matrix, rows: i32): void {
  product(BIAS, out, input.data, input.stride, 4, weights.data, weights.stride, rows, input.columns, bias.data, 0);
}

/** out = relu(input · weights + bias) */
export function denseRelu(out: Matrix, input: Matrix, weights: Matrix, bias: Matrix, rows: i32): void {
  product(BIAS_RELU, out, input.data, input.stride, 4, weights.data, weights.stride, rows, input.columns, bias.data, 0);
}

/** out = left · right where `active` is positive, and zero elsewhere. */
export function multiplyWhereActive(out: Matrix, left: Matrix, right: Matrix, active: Matrix, rows: i32): void {
  const terms = left.columns;
  product(
    WHERE_ACTIVE,
    out,
    left.data,
    left.stride,
    4,
    right.data,
    right.stride,
    rows,
    terms,
    active.data,
    active.stride,
  );
}

/** out = the first `out.columns` rows of `source`, transposed. */
export function transpose(out: Matrix, source: Matrix): void {
  const outStride = out.stride;
  const bytes = rowBytes(source);
  for (let row = 0; row < out.columns; row++) {
    const from = rowAt(source, row);
    let to = out.data + ((<usize>row) << 2);
    for (let at: usize = 0; at < bytes; at += 4, to += outStride) store<f32>(to, load<f32>(from + at));
  }
}

function addTerms(
  out: Matrix,
  left: usize,
  leftRow: usize,
  leftTerm: usize,
  right: Matrix,
  rows: i32,
  first: i32,
  end: i32,
): void {
  for (let term = first; term < end; term += RUN) {
    const run = min(end - term, RUN);
    product(
      ADD,
      out,
      left + <usize>term * leftTerm,
      leftRow,
      leftTerm,
      rowAt(right, term),
      right.stride,
      rows,
      run,
      0,
      0,
    );
  }
}

/** Tiles of 2 rows by 16 columns: eight sums and their operands fill the sixteen vector registers. */
// @inline
function product(
  ending: i32,
  out: Matrix,
  left: usize,
  leftRow: usize,
  leftTerm: usize,
  right: usize,
  rightRow: usize,
  rows: i32,
  terms: i32,
  extra: usize,
  extraRow: usize,
): void {
  const bytes = rowBytes(out);
  const outData = out.data;
  const outRow = out.stride;
  const rightBytes = <usize>terms * rightRow;
  for (let row: usize = 0; row < <usize>rows; row += 2) {
    const paired = row + 1 < <usize>rows;
    // A last odd row is computed twice and stored once.
    const second = paired ? leftRow : 0;
    const to = outData + row * outRow;
    const beside = extra + row * extraRow;
    let column: usize = 0;
    for (; column + 64 <= bytes; column += 64) {
      let a0 = f32x4.splat(0),
        a1 = a0,
        a2 = a0,
        a3 = a0,
        b0 = a0,
        b1 = a0,
        b2 = a0,
        b3 = a0;
      let from = left + row * leftRow;
      let weights = right + column;
      const end = weights + rightBytes;
      do {
        const a = v128.load32_splat(from);
        const b = v128.load32_splat(from + second);
        let weight = v128.load(weights);
        a0 = multiplyAdd(a0, a, weight);
        b0 = multiplyAdd(b0, b, weight);
        weight = v128.load(weights, 16);
        a1 = multiplyAdd(a1, a, weight);
        b1 = multiplyAdd(b1, b, weight);
        weight = v128.load(weights, 32);
        a2 = multiplyAdd(a2, a, weight);
        b2 = multiplyAdd(b2, b, weight);
        weight = v128.load(weights, 48);
        a3 = multiplyAdd(a3, a, weight);
        b3 = multiplyAdd(b3, b, weight);
        from += leftTerm;
        weights += rightRow;
      } while (weights != end);
      finishRow(ending, to + column, beside + column, a0, a1, a2, a3);
      if (paired) finishRow(ending, to + outRow + column, beside + extraRow + column, b0, b1, b2, b3);
    }
    for (; column < bytes; column += 16) {
      let a0 = f32x4.splat(0),
        b0 = a0;
      let from = left + row * leftRow;
      for (let at: usize = 0; at < rightBytes; at += rightRow, from += leftTerm) {
        const weight = v128.load(right + column + at);
        a0 = multiplyAdd(a0, v128.load32_splat(from), weight);
        b0 = multiplyAdd(b0, v128.load32_splat(from + second), weight);
      }
      finish(ending, to + column, beside + column, a0);
      if (paired) finish(ending, to + outRow + column, beside + extraRow + column, b0);
    }
  }
}

// @inline
function finishRow(ending: i32, to: usize, extra: usize, a: v128, b: v128, c: v128, d: v128): void {
  finish(ending, to, extra, a);
  finish(ending, to + 16, extra + 16, b);
  finish(ending, to + 32, extra + 32, c);
  finish(ending, to + 48, extra + 48, d);
}

// @inline
function finish(ending: i32, to: usize, extra: usize, sum: v128): void {
  if (ending == STORE) v128.store(to, sum);
  else if (ending == ADD) addTo(to, sum);
  else if (ending == BIAS) v128.store(to, f32x4.add(sum, v128.load(extra)));
  else if (ending == BIAS_RELU) v128.store(to, relu(f32x4.add(sum, v128.load(extra))));
  else v128.store(to, whereActive(sum, v128.load(extra)));
}
