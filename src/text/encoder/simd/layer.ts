import { Heap } from '../../../compute/heap';
import type { Matrix } from '../../../compute/kernels';
import { PANEL, type Affine, type BertWeights, type Layer } from './weights';

export type Loaded = Affine<Float32Array> & { transposed?: boolean };

interface Step {
  load(parameters: Loaded): void;
  run(rows: number): void;
}

/** Room in the kernels' memory for one BERT layer at a time, and for `mostRows` tokens to pass through it. */
export class SimdLayer {
  readonly steps: Layer<Step> & { embeddingNorm: Step };
  private readonly heap = new Heap();
  private readonly states: Matrix;
  private readonly queries: Matrix;
  private readonly keys: Matrix;
  private readonly values: Matrix;
  private readonly widened: Matrix;
  private readonly scores: number;
  /** Where a dense layer's weights wait, as the file has them. */
  private readonly staging: number;
  /** 0, 1, 2, …, with which `gatherRows` copies. */
  private readonly everyRow: number;

  constructor(
    private readonly sizes: BertWeights,
    mostRows: number,
  ) {
    const { heap } = this;
    const { width, innerWidth } = sizes;
    const [states, queries, keys, values, change] = Array.from({ length: 5 }, () => heap.matrix(mostRows, width));
    [this.states, this.queries, this.keys, this.values] = [states, queries, keys, values];
    this.widened = heap.matrix(mostRows, innerWidth);
    this.scores = heap.allocate(mostRows + 4);
    const longest = Math.max(mostRows, width, innerWidth);
    this.staging = heap.allocate(width * longest);
    this.everyRow = heap.allocate(longest);
    heap.integers(this.everyRow, longest).set([...Array(longest).keys()]);
    this.steps = {
      embeddingNorm: this.norm(null),
      query: this.dense(queries, width, states, width),
      key: this.dense(keys, width, states, width),
      value: this.dense(values, width, states, width),
      merge: this.dense(change, width, queries, width),
      mergeNorm: this.norm(change),
      widen: this.dense(this.widened, innerWidth, states, width),
      narrow: this.dense(change, width, this.widened, innerWidth),
      narrowNorm: this.norm(change),
    };
  }

  /** Changes the rows of whole sequences in place. Nothing is padded, and no sequence's result depends on another. */
  run(states: Float32Array, lengths: number[], isFirstLayer: boolean): void {
    const { heap, steps } = this;
    const rows = states.length / this.sizes.width;
    heap.contents(this.states, rows).set(states);
    if (isFirstLayer) steps.embeddingNorm.run(rows);
    for (const step of [steps.query, steps.key, steps.value]) step.run(rows);
    let first = 0;
    for (const length of lengths) {
      heap.kernels.selfAttend(this.queries, this.keys, this.values, this.scores, this.sizes.heads, first, length);
      first += length;
    }
    for (const step of [steps.merge, steps.mergeNorm, steps.widen]) step.run(rows);
    heap.kernels.gelu(this.widened, rows);
    for (const step of [steps.narrow, steps.narrowNorm]) step.run(rows);
    states.set(heap.contents(this.states, rows));
  }

  /** The weights are laid out in panels of a few outputs, each of which stays in the cache while every row meets it. */
  private dense(out: Matrix, outputs: number, input: Matrix, inputs: number): Step {
    const { heap, staging } = this;
    const biases = heap.matrix(1, outputs);
    const panels = Array.from({ length: outputs / PANEL }, (_, index) => ({
      out: heap.columns(out, index * PANEL, PANEL),
      bias: heap.columns(biases, index * PANEL, PANEL),
      weights: heap.matrix(inputs, PANEL),
      storedRows: heap.describe(staging + 4 * index * PANEL * inputs, inputs),
      storedColumns: heap.describe(staging + 4 * index * PANEL, PANEL, 4 * outputs),
    }));
    return {
      load: ({ weight, bias, transposed }) => {
        heap.contents(biases, 1).set(bias);
        heap.floats(staging, weight.length).set(weight);
        for (const { weights, storedRows, storedColumns } of panels) {
          if (transposed) heap.kernels.gatherRows(weights, storedColumns, this.everyRow, inputs);
          else heap.kernels.transpose(weights, storedRows);
        }
      },
      run(rows) {
        for (const panel of panels) heap.kernels.dense(panel.out, input, panel.weights, panel.bias, rows);
      },
    };
  }

  /** Adds `change` to the states, and normalises them. */
  private norm(change: Matrix | null): Step {
    const { heap, states, sizes } = this;
    const [gains, biases] = [heap.matrix(1, sizes.width), heap.matrix(1, sizes.width)];
    return {
      load({ weight, bias }) {
        heap.contents(gains, 1).set(weight);
        heap.contents(biases, 1).set(bias);
      },
      run: (rows) => {
        if (change) heap.kernels.addGatheredRows(states, change, this.everyRow, rows);
        heap.kernels.normaliseRows(states, gains, biases, sizes.epsilon, rows);
      },
    };
  }
}
