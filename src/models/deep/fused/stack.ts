import type { DenseKernels } from '../../../compute/dense-heap';
import type { Matrix } from '../../../compute/kernels';
import { WIDTH, type BlockName } from '../layout';
import type { Parameter, Weights } from './weights';

/** A matrix of activations, and the matrix of the same shape that takes their gradient. */
export type Signal = Parameter;

export function newSignal({ heap }: Weights, rows: number, columns: number): Signal {
  return { value: heap.matrix(rows, columns), gradient: heap.matrix(rows, columns) };
}

export function signalColumns({ heap }: Weights, signal: Signal, first: number, count: number): Signal {
  return { value: heap.columns(signal.value, first, count), gradient: heap.columns(signal.gradient, first, count) };
}

interface Layer {
  input: Signal;
  output: Signal;
  weights: Parameter;
  bias: Parameter;
  transposed: Matrix;
  inputIsRelu: boolean;
}

interface StackPlan {
  weights: BlockName;
  biases: BlockName;
  /** Network n reads and writes the nth 16 columns of these. */
  input: Signal;
  output: Signal;
  inputIsRelu: boolean;
  rows: number;
}

/** Independent 16-wide ReLU networks, side by side. A ReLU's gradient is always kept as it is before the ReLU. */
export class Stack {
  private readonly kernels: DenseKernels;
  private readonly layers: Layer[] = [];

  constructor(weights: Weights, plan: StackPlan) {
    this.kernels = weights.heap.kernels;
    const [depth, count] = weights.layout.blocks[plan.weights].shape;
    // Each layer's input gradient is used at once, so the networks share this space and it stays in cache.
    const gradients = Array.from({ length: depth - 1 }, () => weights.heap.matrix(plan.rows, WIDTH));
    for (let network = 0; network < count; network++) {
      let input = signalColumns(weights, plan.input, network * WIDTH, WIDTH);
      for (let level = 0; level < depth; level++) {
        const index = level * count + network;
        const output =
          level === depth - 1
            ? signalColumns(weights, plan.output, network * WIDTH, WIDTH)
            : { value: weights.heap.matrix(plan.rows, WIDTH), gradient: gradients[level] };
        this.layers.push({
          input,
          output,
          weights: weights.parameter(plan.weights, WIDTH, index * WIDTH * WIDTH),
          bias: weights.parameter(plan.biases, WIDTH, index * WIDTH),
          transposed: weights.heap.matrix(WIDTH, WIDTH),
          inputIsRelu: level > 0 || plan.inputIsRelu,
        });
        input = output;
      }
    }
  }

  forward(rows: number): void {
    for (const { input, output, weights, bias } of this.layers) {
      this.kernels.denseRelu(output.value, input.value, weights.value, bias.value, rows);
    }
  }

  /** Call between a change of weights and `backward`. */
  transposeWeights(): void {
    for (const { transposed, weights } of this.layers) this.kernels.transpose(transposed, weights.value);
  }

  backward(rows: number): void {
    const { kernels, layers } = this;
    for (let index = layers.length - 1; index >= 0; index--) {
      const { input, output, weights, bias, transposed, inputIsRelu } = layers[index];
      kernels.addTransposedProduct(weights.gradient, input.value, output.gradient, rows);
      kernels.addColumnSums(bias.gradient, output.gradient, rows);
      if (inputIsRelu) kernels.multiplyWhereActive(input.gradient, output.gradient, transposed, input.value, rows);
      else kernels.multiply(input.gradient, output.gradient, transposed, rows);
    }
  }
}

/** Experts whose first layer has been summed into `input`, all but its bias and ReLU. */
export class Experts extends Stack {
  private readonly input: Signal;
  private readonly bias: Parameter;

  constructor(
    private readonly weights: Weights,
    plan: Omit<StackPlan, 'inputIsRelu'> & { inputBias: BlockName },
  ) {
    super(weights, { ...plan, inputIsRelu: true });
    this.input = signalColumns(weights, plan.input, 0, weights.layout.expertColumns);
    this.bias = weights.parameter(plan.inputBias, weights.layout.expertColumns);
  }

  override forward(rows: number): void {
    this.weights.heap.kernels.addBiasRelu(this.input.value, this.bias.value, rows);
    super.forward(rows);
  }

  override backward(rows: number): void {
    super.backward(rows);
    this.weights.heap.kernels.addColumnSums(this.bias.gradient, this.input.gradient, rows);
  }
}
