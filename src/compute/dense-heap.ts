import type { Address, Kernels, Matrix } from './kernels';

export type DenseKernels = Pick<
  Kernels,
  | 'multiply'
  | 'addProduct'
  | 'addTransposedProduct'
  | 'denseRelu'
  | 'multiplyWhereActive'
  | 'transpose'
  | 'addColumnSums'
  | 'addBiasRelu'
  | 'attend'
  | 'attendBackward'
  | 'spreadPooled'
  | 'adam'
>;

/** What the CPU's memory and the GPU's both offer, so that layers are laid out and sequenced once for the two. */
export interface DenseHeap {
  readonly kernels: DenseKernels;
  /** Room for `count` floats or integers, all zero. */
  allocate(count: number): Address;
  matrix(rows: number, columns: number): Matrix;
  /** A matrix over floats that are already allocated. */
  describe(data: Address, columns: number): Matrix;
  /** A view of `count` columns, from `first`. */
  columns(matrix: Matrix, first: number, count: number): Matrix;
  /** Zeroes the first rows of a whole (not a column view) matrix. */
  clear(matrix: Matrix, rows: number): void;
  /** Fills a whole matrix's first rows with the parts, end to end. A part must never change. */
  join(matrix: Matrix, parts: Float32Array[]): void;
  /** Sets integers that kernels only read. */
  setList(address: Address, values: Int32Array): void;
  write(address: Address, values: Float32Array): void;
  read(address: Address, count: number): Promise<Float32Array>;
}
