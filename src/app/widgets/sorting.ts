import { inNaturalOrder } from '../../dataset/natural-order';
import type { RowColumn } from '../../report/review/column';

export interface Column<Row> extends RowColumn<Row> {
  /** Whether its text may hold formulas. */
  math?: boolean;
  /** The order of its texts, if not the alphabet's. */
  rank?: (row: Row) => number;
  /** Shows its text as a badge of this class. */
  badge?: (row: Row) => string;
  /** Whether its text may take more room. */
  wide?: boolean;
  /** Shown small, after the value. */
  aside?: (row: Row) => string;
}

/** Missing numbers go last in both directions. */
export function sortRows<Row>(rows: Row[], column: Column<Row>, direction: 1 | -1): Row[] {
  const keyed = rows.map((row) => ({ row, key: (column.rank ?? column.value)(row) }));
  const known = keyed.filter(({ key }) => !Number.isNaN(key));
  known.sort(
    ({ key: a }, { key: b }) =>
      direction * (typeof a === 'number' ? a - (b as number) : inNaturalOrder(a, b as string)),
  );
  return [...known, ...keyed.filter(({ key }) => Number.isNaN(key))].map(({ row }) => row);
}
