// Rows kept as one array a field. Tens of thousands of objects would hold up the page as they arrived from a worker.

type Column<Value> = Value extends number ? Float64Array : Value extends string ? string[] : Columns<Value>;
export type Columns<Row> = { [Field in keyof Row]: Column<NonNullable<Row[Field]>> };

/** There must be at least one row. */
export function columnsOf<Field extends string>(rows: Record<Field, number>[]): Record<Field, Float64Array> {
  const fields = Object.keys(rows[0]) as Field[];
  const entries = fields.map((field) => [field, Float64Array.from(rows, (row) => row[field])]);
  return Object.fromEntries(entries);
}

export function rowAt<Row>(columns: Columns<Row>, at: number): Row {
  const entries = Object.entries<ArrayLike<unknown> | Columns<unknown>>(columns as Record<string, Columns<unknown>>);
  return Object.fromEntries(
    entries.map(([field, column]) => [field, 'length' in column ? column[at] : rowAt(column, at)]),
  ) as Row;
}
