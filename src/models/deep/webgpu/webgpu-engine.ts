import type { AdamSettings, Matrix } from '../../../compute/kernels';
import { connect } from '../../../compute/webgpu/dispatcher';
import { GpuHeap } from '../../../compute/webgpu/gpu-heap';
import type { ItemFeatures } from '../../../text/features';
import { emptyOutputs, type Batch, type Engine, type Inputs, type LossWeights, type Outputs } from '../engine';
import { FusedEngine } from '../fused/fused-engine';
import type { Layout } from '../layout';
import { sliceColumns } from '../rounds';
import { Trunk } from './trunk';

/** Responses in one dispatch of a prediction. */
const FORWARD_SIZE = 8192;

export async function createWebGpuEngine(layout: Layout, bank: ItemFeatures[]): Promise<Engine> {
  const heap = new GpuHeap(await connect());
  try {
    return new WebGpuEngine(heap, layout, bank);
  } catch (error) {
    heap.dispose();
    throw error;
  }
}

/** The GPU engine. Those of one thread share their dispatches, and no result depends on which do. */
class WebGpuEngine extends FusedEngine<GpuHeap> implements Engine {
  private readonly trunk: Trunk;
  private readonly matrices: Record<'values' | 'average' | 'loss' | 'gates' | 'gateSums' | 'predictions', Matrix>;

  constructor(heap: GpuHeap, layout: Layout, bank: ItemFeatures[]) {
    super(heap, layout, bank);
    this.trunk = new Trunk(heap, this.weights, this.text);
    this.matrices = {
      values: heap.describe(this.weights.start, layout.size),
      average: heap.matrix(1, layout.size),
      loss: heap.describe(this.trunk.loss, 1),
      gates: heap.matrix(FORWARD_SIZE, layout.gateColumns),
      gateSums: heap.matrix(1, layout.gateColumns),
      predictions: heap.matrix(FORWARD_SIZE, 2),
    };
  }

  async forward(inputs: Inputs, withGates: boolean): Promise<Outputs> {
    const { heap, matrices } = this;
    const total = inputs.personRow.length;
    const all = emptyOutputs(total, this.layout);
    const reading: Promise<unknown>[] = [];
    for (let start = 0; start < total; start += FORWARD_SIZE) {
      const count = Math.min(FORWARD_SIZE, total - start);
      this.trunk.forward(sliceColumns(inputs, start, start + count), matrices.predictions, matrices.gates);
      const unpair = (pairs: Float32Array): void => {
        for (let row = 0; row < count; row++) {
          all.logit[start + row] = pairs[2 * row];
          all.logSeconds[start + row] = pairs[2 * row + 1];
        }
      };
      reading.push(heap.readRows(matrices.predictions, count).then(unpair));
      if (!withGates) continue;
      heap.kernels.addColumnSums(matrices.gateSums, matrices.gates, count);
      const add = (sums: Float32Array): void => sums.forEach((sum, gate) => (all.gateSums[gate] += sum));
      reading.push(this.take(matrices.gateSums).then(add));
    }
    await Promise.all(reading);
    return all;
  }

  backward(batch: Batch, weights: LossWeights): void {
    this.trunk.backward(batch, weights);
  }

  addToAverage(parts: number): Promise<void> {
    const { values, average } = this.matrices;
    this.heap.kernels.blend(average, this.heap.view(values), 1, { kept: 1, scale: 1 / parts });
    return this.heap.dispatcher.keepPace();
  }

  takeAverage(): Promise<Float32Array> {
    return this.take(this.matrices.average);
  }

  async takeLoss(): Promise<number> {
    return (await this.take(this.matrices.loss))[0];
  }

  dispose(): void {
    this.heap.dispose();
  }

  protected stepRows(settings: AdamSettings): void {
    this.trunk.stepRows(this.rowShrinkage, settings);
  }

  /** Reads a row of sums, and starts them again. */
  private take(row: Matrix): Promise<Float32Array> {
    const reading = this.heap.readRows(row, 1);
    this.heap.clear(row, 1);
    return reading;
  }
}
