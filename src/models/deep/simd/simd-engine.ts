import { Heap } from '../../../compute/heap';
import type { AdamSettings, Address } from '../../../compute/kernels';
import type { ItemFeatures } from '../../../text/features';
import { emptyOutputs, type Batch, type Engine, type Inputs, type LossWeights, type Outputs } from '../engine';
import { FusedEngine } from '../fused/fused-engine';
import { TOWERS, type Layout } from '../layout';
import { BATCH_SIZE, sliceColumns } from '../rounds';
import { TILE, Trunk, type BatchAddresses } from './trunk';

/** The CPU engine. */
export class SimdEngine extends FusedEngine<Heap> implements Engine {
  private readonly trunk: Trunk;
  private readonly batch: BatchAddresses;
  private readonly rowMarks: Address;
  private average: Float32Array | null = null;
  private batchSize = 0;
  private loss = 0;

  constructor(layout: Layout, bank: ItemFeatures[]) {
    super(new Heap(), layout, bank);
    const column = (): Address => this.heap.allocate(BATCH_SIZE);
    this.batch = { personRow: column(), itemRow: column(), textSlot: column(), score: column(), logSeconds: column() };
    this.trunk = new Trunk(this.weights, this.text, this.batch);
    this.rowMarks = this.heap.allocate(layout.blocks.rows.shape[0]);
  }

  async forward(inputs: Inputs, withGates: boolean): Promise<Outputs> {
    const { rowWidth, expertColumns, gateColumns } = this.layout;
    const total = inputs.personRow.length;
    const { logit, logSeconds, gateSums } = emptyOutputs(total, this.layout);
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
    this.heap.write(this.batch.score, batch.score);
    this.heap.write(this.batch.logSeconds, batch.logSeconds);
    this.trunk.transposeWeights();
    for (let first = 0; first < size; first += TILE) {
      const count = Math.min(TILE, size - first);
      this.trunk.forward(first, count);
      this.loss += this.trunk.backward(first, count, weights);
    }
  }

  async addToAverage(parts: number): Promise<void> {
    const weights = this.heap.floats(this.weights.start, this.layout.size);
    const average = (this.average ??= new Float32Array(weights.length));
    for (let index = 0; index < average.length; index++) average[index] += weights[index] / parts;
  }

  async takeAverage(): Promise<Float32Array> {
    const average = this.average!;
    this.average = null;
    return average;
  }

  async takeLoss(): Promise<number> {
    const { loss } = this;
    this.loss = 0;
    return loss;
  }

  /** The heap is garbage-collected with the engine. */
  dispose(): void {}

  protected stepRows(settings: AdamSettings): void {
    const { heap, batch, trunk, batchSize, rowMarks, rowShrinkage } = this;
    for (const rows of [batch.personRow, batch.itemRow])
      heap.kernels.adamRows(trunk.rows.value, rows, batchSize, rowMarks, rowShrinkage, ...settings);
  }

  private loadInputs(inputs: Inputs): number {
    for (const column of ['personRow', 'itemRow', 'textSlot'] as const)
      this.heap.setList(this.batch[column], inputs[column]);
    return inputs.personRow.length;
  }
}
