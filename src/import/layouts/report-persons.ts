// Which of a report's columns names its students.
import type { Context } from '../draft';
import { quote } from '../sheet';
import type { Report, ReportRow } from './report';
import { Roll } from './roll';

export class ReportPersons {
  /** The columns that together make an id. */
  readonly columns: number[];
  private readonly others: number[][];
  private readonly roll: Roll;

  /** Of the `candidates`, the first that `rows` all fill and that tells most of them apart, unless the user chose. */
  constructor(
    private readonly report: Report,
    candidates: number[][],
    rows: ReportRow[],
    /** The columns of names, which two students may share. */
    names: number[] = [],
  ) {
    const chosen = [...report.header.keys()].filter((column) => report.chosen(column) === 'person');
    const merit = (columns: number[]): number => {
      const ids = rows.map((row) => joined(row, columns));
      return ids.filter(Boolean).length + new Set(ids).size;
    };
    const ranked = candidates
      .map((columns) => columns.filter((column) => column >= 0 && !report.chosen(column)))
      .filter((columns) => columns.length > 0)
      .sort((a, b) => merit(b) - merit(a));
    [this.columns = [], ...this.others] = chosen.length > 0 ? [chosen, ...ranked] : ranked;
    this.roll = new Roll(this.columns.every((column) => names.includes(column)));
  }

  idOf(row: ReportRow, context: Context): string {
    const id = joined(row, this.columns);
    if (id === '') return this.standIn(row, context);
    return this.roll.call(id, context, row.fault).id;
  }

  private standIn(row: ReportRow, { notes }: Context): string {
    const { header, sheet } = this.report;
    const other = this.others.map((columns) => joined(row, columns)).find(Boolean);
    if (other) notes.add(`Students without ${quote(header[this.columns[0]])}, named by another column`, other);
    else notes.add(`Rows of ${sheet.name} without a student, each taken as another one`, `row ${row.number}`);
    return other ?? `row ${row.number}`;
  }
}

export function joined(row: ReportRow, columns: number[]): string {
  return columns.map(row.cell).join(' ').trim();
}
