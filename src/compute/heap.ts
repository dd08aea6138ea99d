import type { DenseHeap } from './dense-heap';
import { instantiateKernels, type Address, type Matrix } from './kernels';

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

/** An instance of the kernels and its memory. Nothing is freed: it all goes when the heap does. */
export class Heap implements DenseHeap {
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  readonly kernels = instantiateKernels(this.memory);
  /** The first page holds the kernels' own constants. */
  private used = PAGE_BYTES;

  /** Views taken earlier may be detached by it. */
  allocate(count: number): Address {
    const address = this.used;
    this.used += Math.ceil((4 * count) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const missing = this.used - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return address;
  }

  matrix(rows: number, columns: number): Matrix {
    return this.describe(this.allocate(rows * columns), columns);
  }

  describe(data: Address, columns: number, stride = 4 * columns): Matrix {
    const description = this.allocate(3);
    this.integers(description, 3).set([data, stride, columns]);
    return description as Matrix;
  }

  columns(matrix: Matrix, first: number, count: number): Matrix {
    const [data, stride] = this.integers(matrix, 2);
    return this.describe(data + 4 * first, count, stride);
  }

  clear(matrix: Matrix, rows: number): void {
    this.contents(matrix, rows).fill(0);
  }

  join(matrix: Matrix, parts: Float32Array[]): void {
    let [address] = this.integers(matrix, 1);
    for (const part of parts) {
      this.write(address, part);
      address += part.byteLength;
    }
  }

  setList(address: Address, values: Int32Array): void {
    this.integers(address, values.length).set(values);
  }

  write(address: Address, values: Float32Array): void {
    this.floats(address, values.length).set(values);
  }

  async read(address: Address, count: number): Promise<Float32Array> {
    return this.floats(address, count).slice();
  }

  /** The floats of a whole (not a column view) matrix's first rows. */
  contents(matrix: Matrix, rows: number): Float32Array {
    const [data, , columns] = this.integers(matrix, 3);
    return this.floats(data, rows * columns);
  }

  floats(address: Address, count: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, count);
  }

  integers(address: Address, count: number): Int32Array {
    return new Int32Array(this.memory.buffer, address, count);
  }
}
