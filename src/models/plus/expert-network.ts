// Gated experts, as in MTDIRT, but one layer deep and on a cell's inputs. Each of four gates mixes the experts, and
// the outputs are linear in the mixes and the inputs. They start at zero.
import { Heap } from '../../compute/heap';
import type { Matrix } from '../../compute/kernels';
import type { Random } from '../../numeric/random';
import { ADAM, type Step } from '../deep/engine';
import { TOWERS, WIDTH } from '../deep/layout';
import { INPUTS } from './expert-inputs';

const EXPERTS = 4;
/** What is added to the logit, to ln seconds and to ln of its noise. The fourth lane is idle. */
export const [LOGIT, LOG_SECONDS, LOG_NOISE] = [0, 1, 2];
export const OUTPUTS = 4;
export const BATCH = 128;
const [HIDDEN, GATES, MIXED] = [EXPERTS * WIDTH, EXPERTS * TOWERS, TOWERS * WIDTH];
/** The weights, block after block, as rows and columns. */
export const BLOCKS = { experts: [INPUTS, HIDDEN], gates: [INPUTS, GATES], readout: [MIXED + INPUTS, OUTPUTS] };
const WEIGHTS = Object.values(BLOCKS).reduce((sum, [rows, columns]) => sum + rows * columns, 0);

export function startingWeights(random: Random): Float32Array {
  return new Float32Array(WEIGHTS).map((_, at) => (at < INPUTS * HIDDEN ? random.normal() / Math.sqrt(INPUTS) : 0));
}

interface Signal {
  value: Matrix;
  gradient: Matrix;
}

export class ExpertNetwork {
  private readonly heap = new Heap();
  /** Followed by their gradients and Adam's two moments. */
  private readonly start = this.heap.allocate(4 * WEIGHTS);
  private readonly allWeights = this.heap.describe(this.start, WEIGHTS);
  private readonly blocks: Record<keyof typeof BLOCKS, Signal>;
  private readonly noBias = this.heap.matrix(1, HIDDEN);
  private readonly backReadout = this.heap.matrix(OUTPUTS, MIXED);
  private readonly joined = this.heap.matrix(BATCH, MIXED + INPUTS);
  private readonly input = this.heap.columns(this.joined, MIXED, INPUTS);
  private readonly mixed = {
    value: this.heap.columns(this.joined, 0, MIXED),
    gradient: this.heap.matrix(BATCH, MIXED),
  };
  private readonly hidden = this.signal(HIDDEN);
  private readonly gates = this.signal(GATES);
  private readonly output = this.signal(OUTPUTS);
  private readonly indices = this.heap.allocate(BATCH);
  private readonly table: Matrix;
  private size = 0;

  /** `inputs` are standardised. */
  constructor(inputs: Float32Array) {
    const { heap } = this;
    let address = this.start;
    const block = ([rows, columns]: number[]): Signal => {
      const signal = {
        value: heap.describe(address, columns),
        gradient: heap.describe(address + 4 * WEIGHTS, columns),
      };
      address += 4 * rows * columns;
      return signal;
    };
    this.blocks = { experts: block(BLOCKS.experts), gates: block(BLOCKS.gates), readout: block(BLOCKS.readout) };
    this.table = heap.matrix(inputs.length / INPUTS, INPUTS);
    heap.contents(this.table, inputs.length / INPUTS).set(inputs);
  }

  /** Also clears the optimiser. */
  write(weights: Float32Array): void {
    this.heap
      .floats(this.start, 4 * WEIGHTS)
      .fill(0)
      .set(weights);
  }

  weights(): Float32Array {
    return this.heap.floats(this.start, WEIGHTS);
  }

  gradient(): Float32Array {
    return this.heap.floats(this.start + 4 * WEIGHTS, WEIGHTS);
  }

  /** A view of the outputs for at most `BATCH` rows of the inputs. */
  forward(rows: Int32Array): Float32Array {
    const { heap, blocks, input, hidden, gates } = this;
    const { kernels } = heap;
    const size = (this.size = rows.length);
    heap.integers(this.indices, size).set(rows);
    kernels.gatherRows(input, this.table, this.indices, size);
    kernels.denseRelu(hidden.value, input, blocks.experts.value, this.noBias, size);
    kernels.multiply(gates.value, input, blocks.gates.value, size);
    kernels.mixExperts(this.mixed.value, gates.value, hidden.value, size);
    kernels.multiply(this.output.value, this.joined, blocks.readout.value, size);
    return heap.contents(this.output.value, size);
  }

  /** Adds to the weights' gradient, from that of the last outputs. */
  backward(outputGradient: Float32Array): void {
    const { heap, blocks, input, hidden, gates, mixed, output, size } = this;
    const { kernels } = heap;
    heap.contents(output.gradient, BATCH).set(outputGradient);
    kernels.addTransposedProduct(blocks.readout.gradient, this.joined, output.gradient, size);
    kernels.transpose(this.backReadout, blocks.readout.value);
    kernels.multiply(mixed.gradient, output.gradient, this.backReadout, size);
    kernels.mixExpertsBackward(gates.gradient, hidden.gradient, mixed.gradient, gates.value, hidden.value, size);
    kernels.addTransposedProduct(blocks.experts.gradient, input, hidden.gradient, size);
    kernels.addTransposedProduct(blocks.gates.gradient, input, gates.gradient, size);
  }

  step({ rate, shrink }: Step): void {
    this.heap.kernels.adam(this.allWeights, 4 * WEIGHTS, rate, shrink, ADAM.decay1, ADAM.decay2, ADAM.epsilon);
  }

  /** Adds `share` of the listed rows' outputs to those rows of `sums`. */
  addOutputs(sums: Float32Array, rows: Int32Array, share: number): void {
    for (let first = 0; first < rows.length; first += BATCH) {
      const outputs = this.forward(rows.subarray(first, first + BATCH));
      for (let at = 0; at < this.size; at++)
        for (let lane = 0; lane < OUTPUTS; lane++)
          sums[OUTPUTS * rows[first + at] + lane] += share * outputs[OUTPUTS * at + lane];
    }
  }

  private signal(columns: number): Signal {
    return { value: this.heap.matrix(BATCH, columns), gradient: this.heap.matrix(BATCH, columns) };
  }
}
