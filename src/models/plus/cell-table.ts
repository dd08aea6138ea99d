import type { Heap } from '../../compute/heap';
import type { Address, Matrix } from '../../compute/kernels';
import type { Cells } from '../../dataset/dataset';

/** What each cell says of its dot product x, as a log-likelihood of linear · x − ½ · precision · x². */
export interface Sites {
  linear: Address;
  precision: Address;
}

export interface Projection {
  means: Float32Array;
  variances: Float32Array;
}

/** Cells in the kernels' memory. The arrays that it returns are views, which its next call overwrites. */
export class CellTable {
  readonly count: number;
  private readonly person: Address;
  private readonly item: Address;
  private readonly means: Address;
  private readonly variances: Address;

  constructor(
    private readonly heap: Heap,
    { person, item }: Cells,
  ) {
    this.count = item.length;
    [this.person, this.item, this.means, this.variances] = [0, 0, 0, 0].map(() => heap.allocate(this.count));
    heap.integers(this.person, this.count).set(person);
    heap.integers(this.item, this.count).set(item);
  }

  newSites(): Sites {
    return { linear: this.heap.allocate(this.count), precision: this.heap.allocate(this.count) };
  }

  view(column: Address): Float32Array {
    return this.heap.floats(column, this.count);
  }

  project(persons: Matrix, items: Matrix): Projection {
    this.heap.kernels.projectCells(this.means, this.variances, persons, items, this.person, this.item, this.count);
    return { means: this.view(this.means), variances: this.view(this.variances) };
  }

  /** Takes the last projection for logits, and writes the means of P and of P(1 − P). */
  averageLogistic(chances: Address, slopes: Address): void {
    this.heap.kernels.averageLogistic(chances, slopes, this.means, this.variances, this.count);
  }

  informPersons(evidence: Matrix, items: Matrix, { linear, precision }: Sites): void {
    this.heap.kernels.addEvidence(evidence, items, this.person, this.item, linear, precision, this.count);
  }

  informItems(evidence: Matrix, persons: Matrix, { linear, precision }: Sites): void {
    this.heap.kernels.addEvidence(evidence, persons, this.item, this.person, linear, precision, this.count);
  }
}
