import type { DenseKernels } from '../dense-heap';
import type { AdamSettings, Address, Matrix } from '../kernels';
import { LANES, type GpuHeap, type View } from './gpu-heap';
import { bitsOf } from './inbox';

/** As in product.wgsl. */
const SIDE = 16;
const ENDINGS = { store: 0, add: 1, biasRelu: 2, whereActive: 3 };
const NO_FLOOR = -3e38;

const transposed = ([data, rowStride, columnStride]: View): View => [data, columnStride, rowStride];
const onEveryRow = ([data]: View): View => [data, 0, 1];

export function adamArguments([span, ...rest]: AdamSettings): number[] {
  return [span / 4, ...rest.map(bitsOf)];
}

/** The dense kernels as calls to the shaders. Each does what its namesake in `../kernels/` does. */
export class GpuKernels implements DenseKernels {
  private ones: View | null = null;
  private readonly contextTerms = new Map<Matrix, { terms: Matrix; rows: number }>();

  constructor(private readonly heap: GpuHeap) {}

  multiply(out: Matrix, left: Matrix, right: Matrix, rows: number): void {
    this.product(out, this.heap.view(left), right, rows, this.heap.width(left), 'store');
  }

  addProduct(out: Matrix, left: Matrix, right: Matrix, rows: number): void {
    this.product(out, this.heap.view(left), right, rows, this.heap.width(left), 'add');
  }

  addTransposedProduct(out: Matrix, left: Matrix, right: Matrix, rows: number): void {
    this.product(out, transposed(this.heap.view(left)), right, this.heap.width(left), rows, 'add');
  }

  denseRelu(out: Matrix, input: Matrix, weights: Matrix, bias: Matrix, rows: number): void {
    const { heap } = this;
    this.product(out, heap.view(input), weights, rows, heap.width(input), 'biasRelu', onEveryRow(heap.view(bias)));
  }

  multiplyWhereActive(out: Matrix, left: Matrix, right: Matrix, active: Matrix, rows: number): void {
    const { heap } = this;
    this.product(out, heap.view(left), right, rows, heap.width(left), 'whereActive', heap.view(active));
  }

  addColumnSums(sums: Matrix, source: Matrix, rows: number): void {
    if (!this.ones) {
      const one = this.heap.allocate(1);
      this.heap.write(one, Float32Array.of(1));
      this.ones = [one / 4, 0, 0];
    }
    this.product(sums, this.ones, source, 1, rows, 'add');
  }

  transpose(out: Matrix, source: Matrix): void {
    this.blend(out, transposed(this.heap.view(source)), this.heap.width(source), { kept: 0, scale: 1 });
  }

  addBiasRelu(values: Matrix, bias: Matrix, rows: number): void {
    this.blend(values, onEveryRow(this.heap.view(bias)), rows, { kept: 1, scale: 1, floor: 0 });
  }

  /** out = max(floor, kept · out + scale · source) */
  blend(out: Matrix, source: View, rows: number, by: { kept: number; scale: number; floor?: number }): void {
    const columns = this.heap.width(out);
    const factors = [by.kept, by.scale, by.floor ?? NO_FLOOR].map(bitsOf);
    const given = [...this.heap.view(out), ...source, rows, columns, ...factors];
    this.heap.run('blend', Math.ceil((rows * columns) / LANES), given);
  }

  attend(
    pooled: Matrix,
    weights: Address,
    keys: Matrix,
    context: Matrix,
    inputs: Matrix,
    starts: Address,
    segments: number,
  ): void {
    const { heap } = this;
    const attention = this.attention(pooled, weights, keys, context, inputs);
    heap.run('attend', segments, [...attention, heap.send(heap.list(starts))]);
  }

  attendBackward(
    contextGradient: Matrix,
    pooledGradient: Matrix,
    pooled: Matrix,
    weights: Address,
    keys: Matrix,
    context: Matrix,
    inputs: Matrix,
    starts: Address,
  ): void {
    const { heap } = this;
    const segmentOfRow = this.segmentOfRow(starts);
    const rows = segmentOfRow.length;
    if ((this.contextTerms.get(keys)?.rows ?? -1) < rows)
      this.contextTerms.set(keys, { terms: heap.matrix(2 * rows, heap.width(keys)), rows: 2 * rows });
    const { terms } = this.contextTerms.get(keys)!;
    const attention = this.attention(pooled, weights, keys, context, inputs);
    const given = [...heap.view(terms), ...heap.view(pooledGradient), ...attention, heap.send(segmentOfRow)];
    heap.run('attendBackward', rows, given);
    this.addColumnSums(contextGradient, terms, rows);
  }

  spreadPooled(inputGradient: Matrix, pooledGradient: Matrix, weights: Address, starts: Address): void {
    const { heap } = this;
    const segmentOfRow = this.segmentOfRow(starts);
    const matrices = [...heap.view(inputGradient), ...heap.view(pooledGradient)];
    const given = [...matrices, weights / 4, heap.width(inputGradient), heap.send(segmentOfRow)];
    heap.run('spreadPooled', segmentOfRow.length, given);
  }

  adam(weights: Matrix, ...settings: AdamSettings): void {
    const [[start], count] = [this.heap.view(weights), this.heap.width(weights)];
    this.heap.run('adam', Math.ceil(count / LANES), [start, count, ...adamArguments(settings)]);
  }

  private product(
    out: Matrix,
    left: View,
    right: Matrix,
    rows: number,
    terms: number,
    ending: keyof typeof ENDINGS,
    operand = this.heap.view(out),
  ): void {
    const { heap } = this;
    const columns = heap.width(out);
    const given = [...heap.view(out), ...left, ...heap.view(right), rows, columns, terms, ENDINGS[ending], ...operand];
    heap.run('product', Math.ceil(rows / SIDE) * Math.ceil(columns / SIDE), given);
  }

  private attention(pooled: Matrix, weights: Address, keys: Matrix, context: Matrix, inputs: Matrix): number[] {
    const { heap } = this;
    const views = [keys, context, inputs].flatMap((matrix) => heap.view(matrix));
    return [...heap.view(pooled), weights / 4, ...views, heap.width(keys), heap.width(inputs)];
  }

  private segmentOfRow(list: Address): Int32Array {
    const starts = this.heap.list(list);
    const segments = new Int32Array(starts.at(-1)!);
    starts.forEach((start, segment) => segments.fill(segment, start, starts[segment + 1]));
    return segments;
  }
}
