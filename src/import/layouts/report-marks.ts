// The marks of a report that has a row for each attempt and no times.
import type { Draft } from '../draft';
import { quote } from '../sheet';
import { parseNumber, SKIPPED } from '../values';
import type { ReportRow } from './report';

export class ReportMarks {
  private readonly fullMarks = new Map<number, number>();

  constructor(
    private readonly draft: Draft,
    private readonly vendor: string,
  ) {
    draft.marksFrom = this.fullMarks;
    draft.wholeAttempts = true;
    draft.context.notes.add(
      `${vendor} reports, which have no time for each question (a whole attempt's time is not spread over them)`,
      draft.name,
    );
  }

  /** Whether a question is read. One that is not gets a note. */
  counts(id: string, ignored: boolean, points: number | undefined): boolean {
    if (!ignored && points !== 0) return true;
    this.draft.context.notes.add(ignored ? 'Questions left out by choice' : 'Questions worth no marks, left out', id);
    return false;
  }

  outOf(item: number, points: number): void {
    this.fullMarks.set(item, points);
  }

  /** NaN when the cell is empty. */
  read(row: ReportRow, column: number, question: string): number {
    const mark = parseNumber(row.cell(column));
    if (mark === null) throw row.fault(`the mark for ${question} is ${quote(row.cell(column))}, but must be a number`);
    return mark;
  }

  /** A mark is kept within 0 and full marks, as the models need. NaN is an answer that awaits its mark. */
  add(row: ReportRow, person: number, attempt: number, item: number, mark: number, chosen?: string): void {
    const { draft } = this;
    const note = (what: string): void =>
      draft.context.notes.add(what, () => `${draft.persons.names[person]}: ${draft.items[item].id}`);
    if (Number.isNaN(mark)) return note('Answers that are not marked yet, left out');
    const kept = mark === SKIPPED ? mark : Math.min(Math.max(mark, 0), this.fullMarks.get(item) ?? Infinity);
    if (kept > mark) note(`Negative marks, raised to 0, which puts the total above ${this.vendor}'s`);
    if (kept < mark) note(`Marks above full marks, cut to them, which puts the total below ${this.vendor}'s`);
    const option = chosen === undefined ? chosen : draft.spellings.numberOf(item, chosen);
    draft.add({ person, item, attempt, option, mark: kept, row: row.number });
  }

  /** `slack` allows for the rounding of the report's figures. */
  checkTotal(person: number, sum: number, written: string, slack: number): void {
    if (!(Math.abs(sum - (parseNumber(written) ?? NaN)) > slack + 1e-9)) return;
    this.draft.context.notes.add(
      `Attempts whose marks do not add up to ${this.vendor}'s total`,
      `${this.draft.persons.names[person]}: ${Number(sum.toFixed(2))} against ${written}`,
    );
  }
}

export function sumOfMarks(marks: number[]): number {
  return marks.reduce((sum, mark) => sum + (Number.isFinite(mark) ? mark : 0), 0);
}
