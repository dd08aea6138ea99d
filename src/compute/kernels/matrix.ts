/** A row-major float32 view. Its columns come in fours; kernels are told how many rows to use. */
@unmanaged
export class Matrix {
  data: usize = 0;
  /** Bytes from one row to the next. */
  stride: usize = 0;
  columns: i32 = 0;
}

// @inline
export function rowAt(matrix: Matrix, row: i32): usize {
  return matrix.data + <usize>row * matrix.stride;
}

// @inline
export function rowBytes(matrix: Matrix): usize {
  return (<usize>matrix.columns) << 2;
}

// @inline
export function integerAt(integers: usize, index: i32): i32 {
  return load<i32>(integers + ((<usize>index) << 2));
}
