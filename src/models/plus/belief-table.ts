import type { Heap } from '../../compute/heap';
import type { Matrix } from '../../compute/kernels';
import { ROW } from './belief-rows';

/** A belief about each person's vector, or each item's, and the evidence for the next one. */
export class BeliefTable {
  readonly beliefs: Matrix;
  readonly evidence: Matrix;

  constructor(
    private readonly heap: Heap,
    readonly count: number,
  ) {
    [this.beliefs, this.evidence] = [heap.matrix(count, ROW), heap.matrix(count, ROW)];
  }

  rows(): Float32Array {
    return this.heap.contents(this.beliefs, this.count);
  }

  /** Starts every row's evidence from the prior, and returns the rows. */
  resetEvidence(prior: Float32Array): Float32Array {
    const rows = this.heap.contents(this.evidence, this.count);
    for (let index = 0; index < this.count; index++) rows.set(prior, ROW * index);
    return rows;
  }

  /** A `damped` update goes halfway from the last beliefs. */
  believe(damped = false): void {
    const last = damped && this.rows().slice();
    this.heap.kernels.believeEvidence(this.beliefs, this.evidence, this.count);
    const rows = this.rows();
    for (let at = 0; last && at < rows.length; at++) rows[at] = (rows[at] + last[at]) / 2;
  }
}
