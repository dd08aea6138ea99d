import type { Heap } from '../../compute/heap';
import type { Address, Matrix } from '../../compute/kernels';
import { totalsByKey } from '../../numeric/summaries';

/** Floats for each group in `sums` and `moves`. */
export const LANES = 4;

export interface Side {
  ofResponse: Int32Array;
  count: number;
}

/** One outcome's known cells, grouped by person or by item, in the kernels' memory. The other side are the partners. */
export class CellGroups {
  readonly counts: Int32Array;
  readonly totals: Float64Array;
  private readonly description: Address;
  private readonly pairAddress: Address;
  private readonly results: Matrix;

  constructor(
    private readonly heap: Heap,
    values: Float64Array,
    { ofResponse: groups, count }: Side,
    private readonly partners: Side,
  ) {
    ({ counts: this.counts, sums: this.totals } = totalsByKey(values, groups, count));
    const starts = new Int32Array(count + 1);
    this.counts.forEach((cells, group) => (starts[group + 1] = starts[group] + LANES * Math.ceil(cells / LANES)));
    const size = starts[count];
    const parts = [count + 1, size, size, 2 * (partners.count + 1)].map((length) => heap.allocate(length));
    this.pairAddress = parts[3];
    this.results = heap.matrix(count, LANES);
    this.description = heap.allocate(1 + parts.length);
    heap.integers(this.description, 1 + parts.length).set([count, ...parts]);
    heap.integers(parts[0], count + 1).set(starts);
    // Padding points one past the last partner, whose numbers stay zero.
    const partnerOfCell = heap.integers(parts[1], size).fill(partners.count);
    const valueOfCell = heap.floats(parts[2], size);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      const cell = starts[groups[row]]++;
      partnerOfCell[cell] = partners.ofResponse[row];
      valueOfCell[cell] = values[row];
    }
  }

  /** To be filled with an (x, y) for each partner. */
  pairs(): Float32Array {
    return this.heap.floats(this.pairAddress, 2 * this.partners.count);
  }

  /** Each group's Σx, Σy and Σ value·x. */
  sums(): Float32Array {
    this.heap.kernels.sumCells(this.results, this.description);
    return this.moves();
  }

  /** To be filled with each group's (p, q, p′, q′): its logits would go from p·x + q·y to p′·x + q′·y. */
  moves(): Float32Array {
    return this.heap.contents(this.results, this.counts.length);
  }

  /** Replaces the first float of each move by its change in log-likelihood. */
  weighMoves(): void {
    this.heap.kernels.logLikelihoodChanges(this.results, this.description);
  }

  /** `table` has a row for each partner, and then one of zeros. */
  sumRows(out: Matrix, table: Matrix): void {
    this.heap.kernels.sumPartnerRows(out, table, this.description);
  }
}
