import type { DenseHeap } from '../dense-heap';
import type { Address, Matrix } from '../kernels';
import type { Dispatcher } from './dispatcher';
import { GpuKernels } from './gpu-kernels';
import type { Span } from './memory';
import type { Shader } from './pipelines';

/** Words are taken from the device's memory this many at a time, or more. */
const SLAB = 1 << 20;
const CACHE_LINE_WORDS = 16;
/** The lanes of a workgroup that copies. */
export const LANES = 256;
/** A workgroup of join.wgsl copies about this many words. */
const JOINED_BY_A_GROUP = 8 * LANES;

/** A matrix as the shaders take it: its start, row stride and column stride, in words. */
export type View = [data: number, rowStride: number, columnStride: number];

/** One fit's part of the device's memory, and its queue of calls. Addresses count bytes, as the CPU's do. */
export class GpuHeap implements DenseHeap {
  readonly kernels: GpuKernels;
  private readonly slabs: Span[] = [];
  private free: Span = { start: 0, count: 0 };
  private readonly matrices: { view: View; columns: number }[] = [];
  private readonly uploaded = new Map<Float32Array, number>();
  private readonly lists = new Map<Address, Int32Array>();

  constructor(readonly dispatcher: Dispatcher) {
    this.kernels = new GpuKernels(this);
  }

  allocate(count: number): Address {
    const words = Math.ceil(count / CACHE_LINE_WORDS) * CACHE_LINE_WORDS;
    if (words > this.free.count) this.slabs.push((this.free = this.dispatcher.memory.take(Math.max(words, SLAB))));
    const { start } = this.free;
    this.free = { start: start + words, count: this.free.count - words };
    return 4 * start;
  }

  matrix(rows: number, columns: number): Matrix {
    return this.describe(this.allocate(rows * columns), columns);
  }

  describe(data: Address, columns: number, stride = 4 * columns): Matrix {
    return (this.matrices.push({ view: [data / 4, stride / 4, 1], columns }) - 1) as Matrix;
  }

  columns(matrix: Matrix, first: number, count: number): Matrix {
    const [data, stride] = this.view(matrix);
    return this.describe(4 * (data + first), count, 4 * stride);
  }

  view(matrix: Matrix): View {
    return this.matrices[matrix].view;
  }

  width(matrix: Matrix): number {
    return this.matrices[matrix].columns;
  }

  clear(matrix: Matrix, rows: number): void {
    this.kernels.blend(matrix, this.view(matrix), rows, { kept: 0, scale: 0 });
  }

  /** Each part crosses to the device once. */
  join(matrix: Matrix, parts: Float32Array[]): void {
    let [out] = this.view(matrix);
    const copies = parts.flatMap((part) => [(out += part.length) - part.length, this.onDevice(part), part.length]);
    const groupsPerPart = Math.ceil(Math.max(...parts.map(({ length }) => length)) / JOINED_BY_A_GROUP);
    this.run('join', groupsPerPart * parts.length, [groupsPerPart, ...copies]);
  }

  /** A list stays on this side, and goes with each call that reads it. */
  setList(address: Address, values: Int32Array): void {
    this.lists.set(address, values);
  }

  list(address: Address): Int32Array {
    return this.lists.get(address)!;
  }

  write(address: Address, values: Float32Array | Int32Array): void {
    this.run('receive', Math.ceil(values.length / LANES), [address / 4, this.send(values), values.length]);
  }

  read(address: Address, count: number): Promise<Float32Array> {
    return this.dispatcher.read(this, { start: address / 4, count });
  }

  /** The first rows of a whole (not a column view) matrix. */
  readRows(matrix: Matrix, rows: number): Promise<Float32Array> {
    return this.read(4 * this.view(matrix)[0], rows * this.width(matrix));
  }

  /** For the calls that follow, up to the next await. */
  send(values: Float32Array | Int32Array): number {
    return this.dispatcher.inbox.put(values);
  }

  run(shader: Shader, groups: number, given: number[]): void {
    this.dispatcher.run(this, shader, groups, given);
  }

  dispose(): void {
    this.dispatcher.forget(this);
    for (const slab of this.slabs.splice(0)) this.dispatcher.memory.giveBack(slab);
  }

  private onDevice(part: Float32Array): number {
    if (!this.uploaded.has(part)) {
      const start = this.allocate(part.length) / 4;
      this.dispatcher.memory.upload(start, part);
      this.uploaded.set(part, start);
    }
    return this.uploaded.get(part)!;
  }
}
