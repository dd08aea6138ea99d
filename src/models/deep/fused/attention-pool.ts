import type { Address, Matrix } from '../../../compute/kernels';
import { ATTENTION_WIDTH } from '../layout';
import type { Signal } from './stack';
import type { Parameter, Weights } from './weights';

/** One level of the hierarchy (equations 30–32 or 33–35): pools runs of input rows into one row each. */
export class AttentionPool {
  private readonly projection: Parameter;
  private readonly context: Parameter;
  private readonly keys: Matrix;
  private readonly transposed: Matrix;
  private readonly shares: Address;
  private readonly starts: Address;
  private rows = 0;
  private segments = 0;

  constructor(
    private readonly weights: Weights,
    level: 'token' | 'sentence',
    private readonly inputs: Matrix,
    private readonly pooled: Signal,
    most: { rows: number; segments: number },
  ) {
    const { heap, layout } = weights;
    this.projection = weights.parameter(`${level}Attention`, ATTENTION_WIDTH);
    this.context = weights.parameter(`${level}Context`, ATTENTION_WIDTH);
    this.keys = heap.matrix(most.rows, ATTENTION_WIDTH);
    this.transposed = heap.matrix(ATTENTION_WIDTH, layout.text?.stateWidth ?? 0);
    this.shares = heap.allocate(most.rows);
    this.starts = heap.allocate(most.segments + 1);
  }

  forward(lengths: number[]): void {
    const { heap } = this.weights;
    this.segments = lengths.length;
    const starts = new Int32Array(this.segments + 1);
    lengths.forEach((length, segment) => (starts[segment + 1] = starts[segment] + length));
    heap.setList(this.starts, starts);
    this.rows = starts[this.segments];
    heap.kernels.multiply(this.keys, this.inputs, this.projection.value, this.rows);
    heap.kernels.attend(
      this.pooled.value,
      this.shares,
      this.keys,
      this.context.value,
      this.inputs,
      this.starts,
      this.segments,
    );
  }

  /** Token states are frozen, so only the sentence level asks for its inputs' gradient. */
  backward(inputGradient?: Matrix): void {
    const { context, pooled, shares, keys, inputs, starts, segments, rows } = this;
    const { kernels } = this.weights.heap;
    kernels.attendBackward(
      context.gradient,
      pooled.gradient,
      pooled.value,
      shares,
      keys,
      context.value,
      inputs,
      starts,
      segments,
    );
    kernels.addTransposedProduct(this.projection.gradient, inputs, keys, rows);
    if (inputGradient === undefined) return;
    kernels.spreadPooled(inputGradient, pooled.gradient, shares, starts, segments);
    kernels.transpose(this.transposed, this.projection.value);
    kernels.addProduct(inputGradient, keys, this.transposed, rows);
  }

  attention(): Promise<Float32Array> {
    return this.weights.heap.read(this.shares, this.rows);
  }
}
