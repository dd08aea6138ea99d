import { Heap } from '../../../compute/heap';
import type { Address, Matrix } from '../../../compute/kernels';
import type { ItemFeatures } from '../../../text/features';
import {
  ADAM,
  type Attention,
  type Batch,
  type Engine,
  type Inputs,
  type LossWeights,
  type Outputs,
  type Step,
} from '../engine';
import { TOWERS, type Group, type Layout } from '../layout';
import { BATCH_SIZE, sliceColumns } from '../rounds';
import { TextBranch } from './text-branch';
import { TILE, Trunk, type BatchAddresses } from './trunk';
import { Weights } from './weights';

/** The CPU engine. `../tensorflow/network.ts` is the readable definition that it must equal. */
export class SimdEngine implements Engine {
  readonly name = 'simd';
  private readonly heap = new Heap();
  private readonly weights: Weights;
  private readonly text: TextBranch | null;
  private readonly trunk: Trunk;
  private readonly batch: BatchAddresses;
  private readonly groups: Record<Exclude<Group, 'rows'>, Matrix>;
  private readonly rowMarks: Address;
  private readonly rowShrinkage: Address;
  private batchSize = 0;
  private loss = 0;

  constructor(
    private readonly layout: Layout,
    bank: ItemFeatures[],
  ) {
    const column = (): Address => this.heap.allocate(BATCH_SIZE);
    this.weights = new Weights(this.heap, layout);
    this.batch = { personRow: column(), itemRow: column(), textSlot: column(), score: column(), logSeconds: column() };
    this.text = layout.text && new TextBranch(this.weights, bank);
    this.trunk = new Trunk(this.weights, this.text, this.batch);
    this.groups = {
      shared: this.weights.group('shared'),
      encoded: this.weights.group('encoded'),
      text: this.weights.group('text'),
    };
    this.rowMarks = this.heap.allocate(layout.blocks.rows.shape[0]);
    this.rowShrinkage = this.heap.allocate(layout.blocks.rows.shape[0]);
  }

  write(weights: Float32Array): void {
    this.weights.values().set(weights);
  }

  async read(): Promise<Float32Array> {
    return this.weights.values().slice();
  }

  readText(items: ItemFeatures[]): void {
    this.text?.forward(items);
  }

  async attention(): Promise<Attention> {
    return this.text!.attention();
  }

  async forward(inputs: Inputs, withGates: boolean): Promise<Outputs> {
    const { rowWidth, expertColumns, gateColumns } = this.layout;
    const total = inputs.personRow.length;
    const logit = new Float32Array(total);
    const logSeconds = new Float32Array(total);
    const gateSums = new Float64Array(gateColumns);
    const traits = this.heap.contents(this.trunk.traits.value, TILE);
    const joined = this.heap.contents(this.trunk.joined.value, TILE);
    for (let start = 0; start < total; start += BATCH_SIZE) {
      const size = this.loadInputs(sliceColumns(inputs, start, start + BATCH_SIZE));
      for (let first = 0; first < size; first += TILE) {
        const count = Math.min(TILE, size - first);
        this.trunk.forward(first, count);
        for (let row = 0; row < count; row++) {
          logit[start + first + row] = traits[TOWERS * row] - traits[TOWERS * row + 2];
          logSeconds[start + first + row] = traits[TOWERS * row + 3] - traits[TOWERS * row + 1];
          if (!withGates) continue;
          for (let gate = 0; gate < gateColumns; gate++)
            gateSums[gate] += joined[row * rowWidth + expertColumns + gate];
        }
      }
    }
    return { logit, logSeconds, gateSums };
  }

  backward(batch: Batch, weights: LossWeights): void {
    const size = (this.batchSize = this.loadInputs(batch));
    this.heap.floats(this.batch.score, BATCH_SIZE).set(batch.score);
    this.heap.floats(this.batch.logSeconds, BATCH_SIZE).set(batch.logSeconds);
    this.trunk.transposeWeights();
    for (let first = 0; first < size; first += TILE) {
      const count = Math.min(TILE, size - first);
      this.trunk.forward(first, count);
      this.loss += this.trunk.backward(first, count, weights);
    }
  }

  backwardText(): void {
    this.text?.backward();
  }

  scaleRowShrinkage(scales: Float32Array): void {
    this.heap.floats(this.rowShrinkage, scales.length).set(scales);
  }

  step(group: Group, { rate, shrink }: Step): void {
    const { kernels } = this.heap;
    const settings = [this.weights.span, rate, shrink, ADAM.decay1, ADAM.decay2, ADAM.epsilon] as const;
    if (group !== 'rows') return kernels.adam(this.groups[group], ...settings);
    for (const rows of [this.batch.personRow, this.batch.itemRow]) {
      kernels.adamRows(this.trunk.rows.value, rows, this.batchSize, this.rowMarks, this.rowShrinkage, ...settings);
    }
  }

  async gradient(): Promise<Float32Array> {
    return this.weights.gradients().slice();
  }

  async takeLoss(): Promise<number> {
    const { loss } = this;
    this.loss = 0;
    return loss;
  }

  /** The heap is garbage-collected with the engine. */
  dispose(): void {}

  private loadInputs(inputs: Inputs): number {
    for (const column of ['personRow', 'itemRow', 'textSlot'] as const) {
      this.heap.integers(this.batch[column], BATCH_SIZE).set(inputs[column]);
    }
    return inputs.personRow.length;
  }
}
