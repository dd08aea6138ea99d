/** A column that the page's sortable tables and the report's tables both take. With a `format` it holds numbers. */
export interface RowColumn<Row> {
  label: string;
  value: (row: Row) => string | number;
  format?: (value: number) => string;
}
