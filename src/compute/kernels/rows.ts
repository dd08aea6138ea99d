import { addTo, relu } from './lanes';
import { integerAt, Matrix, rowAt, rowBytes } from './matrix';

/** out[row] = table[indices[row]] */
export function gatherRows(out: Matrix, table: Matrix, indices: usize, rows: i32): void {
  const bytes = rowBytes(out);
  for (let row = 0; row < rows; row++) {
    const to = rowAt(out, row);
    const from = rowAt(table, integerAt(indices, row));
    for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
  }
}

/** out[row] += table[indices[row]] */
export function addGatheredRows(out: Matrix, table: Matrix, indices: usize, rows: i32): void {
  const bytes = rowBytes(out);
  for (let row = 0; row < rows; row++) addRow(rowAt(out, row), rowAt(table, integerAt(indices, row)), bytes);
}

/** table[indices[row]] += source[row] */
export function scatterAddRows(table: Matrix, source: Matrix, indices: usize, rows: i32): void {
  const bytes = rowBytes(source);
  for (let row = 0; row < rows; row++) addRow(rowAt(table, integerAt(indices, row)), rowAt(source, row), bytes);
}

/** Adds every row of `source` to the single row of `sums`. Columns come in sixteens here. */
export function addColumnSums(sums: Matrix, source: Matrix, rows: i32): void {
  const stride = source.stride;
  for (let at: usize = 0; at < rowBytes(source); at += 64) {
    let a = f32x4.splat(0),
      b = a,
      c = a,
      d = a;
    for (let row = 0, from = source.data + at; row < rows; row++, from += stride) {
      a = f32x4.add(a, v128.load(from));
      b = f32x4.add(b, v128.load(from, 16));
      c = f32x4.add(c, v128.load(from, 32));
      d = f32x4.add(d, v128.load(from, 48));
    }
    addTo(sums.data + at, a);
    addTo(sums.data + at + 16, b);
    addTo(sums.data + at + 32, c);
    addTo(sums.data + at + 48, d);
  }
}

/** values = relu(values + bias) */
export function addBiasRelu(values: Matrix, bias: Matrix, rows: i32): void {
  const bytes = rowBytes(values);
  const biases = bias.data;
  for (let row = 0; row < rows; row++) {
    const to = rowAt(values, row);
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(to + at, relu(f32x4.add(v128.load(to + at), v128.load(biases + at))));
    }
  }
}

// @inline
function addRow(to: usize, from: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) addTo(to + at, v128.load(from + at));
}
