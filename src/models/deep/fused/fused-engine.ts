import type { DenseHeap } from '../../../compute/dense-heap';
import type { AdamSettings, Address, Matrix } from '../../../compute/kernels';
import type { ItemFeatures } from '../../../text/features';
import { ADAM, type Attention, type Step } from '../engine';
import type { Group, Layout } from '../layout';
import { TextBranch } from './text-branch';
import { Weights } from './weights';

/** What the CPU's and the GPU's engine share: all but the trunk. Both must equal `../tensorflow/network.ts`. */
export abstract class FusedEngine<Heap extends DenseHeap> {
  protected readonly weights: Weights<Heap>;
  protected readonly text: TextBranch | null;
  protected readonly rowShrinkage: Address;
  private readonly groups: Record<Exclude<Group, 'rows'>, Matrix>;

  constructor(
    protected readonly heap: Heap,
    protected readonly layout: Layout,
    bank: ItemFeatures[],
  ) {
    const weights = (this.weights = new Weights(heap, layout));
    this.text = layout.text && new TextBranch(weights, bank);
    this.groups = { shared: weights.group('shared'), encoded: weights.group('encoded'), text: weights.group('text') };
    this.rowShrinkage = heap.allocate(layout.blocks.rows.shape[0]);
  }

  write(weights: Float32Array): void {
    this.heap.write(this.weights.start, weights);
  }

  read(): Promise<Float32Array> {
    return this.heap.read(this.weights.start, this.layout.size);
  }

  gradient(): Promise<Float32Array> {
    return this.heap.read(this.weights.start + this.weights.span, this.layout.size);
  }

  readText(items: ItemFeatures[]): void {
    this.text?.forward(items);
  }

  attention(): Promise<Attention> {
    return this.text!.attention();
  }

  backwardText(): void {
    this.text?.backward();
  }

  scaleRowShrinkage(scales: Float32Array): void {
    this.heap.write(this.rowShrinkage, scales);
  }

  step(group: Group, { rate, shrink }: Step): void {
    const settings: AdamSettings = [this.weights.span, rate, shrink, ADAM.decay1, ADAM.decay2, ADAM.epsilon];
    if (group === 'rows') this.stepRows(settings);
    else this.heap.kernels.adam(this.groups[group], ...settings);
  }

  protected abstract stepRows(settings: AdamSettings): void;
}
