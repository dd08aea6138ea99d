import { Heap } from '../../compute/heap';
import type { Address, Matrix } from '../../compute/kernels';
import { cholesky } from '../../numeric/linear-algebra';

/** Rows eliminated at a time. */
const PANEL = 32;
/** The most columns that `explained` takes. */
export const WHITENED_COLUMNS = 256;

/** Finds W = L⁻¹ for a covariance K = L·Lᵀ, so that K⁻¹ = Wᵀ·W, on the SIMD kernels. */
export class Whitener {
  private readonly heap = new Heap();
  /** The capacity, in whole panels. A smaller covariance is padded with the identity. */
  private readonly padded: number;
  /** [K | I], which elimination turns into [· | W]. */
  private readonly tableau: Address;
  private readonly whitening: Matrix;
  private readonly pivot: Matrix;
  private readonly panel: Address;
  private readonly negated: Address;
  private readonly input: Matrix;
  private readonly output: Matrix;
  private square: Matrix | undefined;
  private size = 0;

  constructor(capacity: number) {
    const { heap } = this;
    const padded = (this.padded = Math.ceil(capacity / PANEL) * PANEL);
    this.tableau = heap.allocate(2 * padded ** 2);
    this.whitening = this.part(0, padded, padded);
    this.pivot = heap.matrix(PANEL, PANEL);
    this.panel = heap.allocate(PANEL * padded);
    this.negated = heap.allocate(PANEL * padded);
    this.input = heap.matrix(padded, WHITENED_COLUMNS);
    this.output = heap.matrix(padded, WHITENED_COLUMNS);
  }

  /** Takes K = `covariance` + diag(`noise`), and gives ln det K. */
  factor(covariance: Float32Array, noise: Float64Array): number {
    const { heap, padded } = this;
    const size = (this.size = noise.length);
    const tableau = this.cells().fill(0);
    for (let row = 0; row < padded; row++) {
      const first = 2 * padded * row;
      if (row < size) tableau.set(covariance.subarray(row * size, (row + 1) * size), first);
      tableau[first + row] += row < size ? noise[row] : 1;
      tableau[first + padded + row] = 1;
    }
    let logDeterminant = 0;
    for (let first = 0; first < padded; first += PANEL) {
      logDeterminant += this.invertPivot(first);
      // Right of the pivot, only the rest of K and the start of W are not zero: always `padded` columns.
      const next = first + PANEL;
      const panel = heap.describe(this.panel, padded);
      heap.kernels.multiply(panel, this.pivot, this.part(first, next, padded), PANEL);
      const [cells, rows] = [this.cells(), heap.floats(this.panel, PANEL * padded)];
      const negated = heap.floats(this.negated, rows.length);
      for (let at = 0; at < rows.length; at++) negated[at] = -rows[at];
      for (let row = 0; row < PANEL; row++)
        cells.set(rows.subarray(row * padded, (row + 1) * padded), 2 * padded * (first + row) + next);
      if (next === padded) break;
      const multipliers = heap.describe(this.negated, padded - next, 4 * padded);
      heap.kernels.addTransposedProduct(this.part(next, next, padded), multipliers, panel, PANEL);
    }
    return logDeterminant;
  }

  /** K⁻¹ · vector */
  solve(vector: Float64Array): Float64Array {
    const solved = new Float64Array(this.size);
    this.forEachRow((row) => {
      let sum = 0;
      for (let at = 0; at < row.length; at++) sum += row[at] * vector[at];
      for (let at = 0; at < row.length; at++) solved[at] += row[at] * sum;
    });
    return solved;
  }

  inverseDiagonal(): Float64Array {
    const diagonal = new Float64Array(this.size);
    this.forEachRow((row) => {
      for (let at = 0; at < row.length; at++) diagonal[at] += row[at] ** 2;
    });
    return diagonal;
  }

  /** K⁻¹ */
  inverse(): Float32Array {
    const { heap, padded, size } = this;
    const square = (this.square ??= heap.matrix(padded, padded));
    heap.contents(square, padded).fill(0);
    for (let first = 0; first < padded; first += PANEL) {
      const rows = this.part(first, padded, first + PANEL);
      heap.kernels.addTransposedProduct(heap.columns(square, 0, first + PANEL), rows, rows, PANEL);
    }
    const [cells, inverse] = [heap.contents(square, padded), new Float32Array(size ** 2)];
    for (let row = 0; row < size; row++) inverse.set(cells.subarray(row * padded, row * padded + size), row * size);
    return inverse;
  }

  /** kᵀ·K⁻¹·k for each column k. As the squared length of W·k, it keeps its digits in single precision. */
  explained(columns: Float32Array): Float64Array {
    const { heap, padded, size } = this;
    const count = columns.length / size;
    const input = heap.contents(this.input, padded).fill(0);
    for (let row = 0; row < size; row++)
      input.set(columns.subarray(row * count, (row + 1) * count), row * WHITENED_COLUMNS);
    const used = heap.columns(this.output, 0, 4 * Math.ceil(count / 4));
    heap.kernels.multiply(used, this.whitening, this.input, size);
    const [output, squares] = [heap.contents(this.output, size), new Float64Array(count)];
    for (let row = 0; row < size; row++)
      for (let column = 0; column < count; column++) squares[column] += output[row * WHITENED_COLUMNS + column] ** 2;
    return squares;
  }

  /** Puts the inverse Cholesky factor of the block at `first` in `pivot`, and gives the block's ln determinant. */
  private invertPivot(first: number): number {
    const [cells, block] = [this.cells(), new Float64Array(PANEL ** 2)];
    for (let row = 0; row < PANEL; row++) {
      const start = 2 * this.padded * (first + row) + first;
      block.set(cells.subarray(start, start + PANEL), row * PANEL);
    }
    const lower = cholesky(block);
    const pivot = this.heap.contents(this.pivot, PANEL);
    let logDeterminant = 0;
    for (let row = 0; row < PANEL; row++) {
      const diagonal = lower[row * (PANEL + 1)];
      logDeterminant += 2 * Math.log(diagonal);
      for (let column = 0; column <= row; column++) {
        let rest = Number(row === column);
        for (let at = column; at < row; at++) rest -= lower[row * PANEL + at] * pivot[at * PANEL + column];
        pivot[row * PANEL + column] = rest / diagonal;
      }
    }
    return logDeterminant;
  }

  /** Each row of W, as far as the diagonal. */
  private forEachRow(visit: (row: Float32Array) => void): void {
    const cells = this.cells();
    for (let row = 0; row < this.size; row++) {
      const start = this.padded * (2 * row + 1);
      visit(cells.subarray(start, start + row + 1));
    }
  }

  private cells(): Float32Array {
    return this.heap.floats(this.tableau, 2 * this.padded ** 2);
  }

  private part(row: number, column: number, columns: number): Matrix {
    return this.heap.describe(this.tableau + 4 * (2 * this.padded * row + column), columns, 8 * this.padded);
  }
}
