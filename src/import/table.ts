import Papa from 'papaparse';
import { InputError } from '../dataset/input-error';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export const MOST_FILE_BYTES = 400e6;
/** Titles and notes may stand above the header, up to this many rows. */
const HEADER_SEARCH_ROWS = 30;
const SEPARATORS = [',', ';', '\t', '|'];

/** A row's cells by column name, trimmed. A column that the file lacks reads as empty. */
export interface Row<Column extends string> {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  cell(column: Column): string;
  /** An error that names the file and this row. */
  fault(cause: string): InputError;
}

/** A CSV file whose header has been found. */
export class Table {
  readonly name: string;
  readonly separator: string;
  /** Lower-case and trimmed. */
  readonly header: string[];
  private readonly headerRow: number;
  private readonly text: string;

  /** The header is the first row, under any separator, that has the most of the `expected` names. */
  constructor(file: InputFile, expected: readonly string[]) {
    this.name = file.name;
    this.text = decode(file);
    const candidates = SEPARATORS.flatMap((separator) =>
      Papa.parse<string[]>(this.text.slice(0, 65_536), { delimiter: separator, preview: HEADER_SEARCH_ROWS }).data.map(
        (cells, index) => {
          const header = cells.map((cell) => columnName(cell, expected));
          return {
            separator,
            header,
            row: index + 1,
            matches: expected.filter((name) => header.includes(name)).length,
          };
        },
      ),
    ).filter(({ header }) => header.some(Boolean));
    if (candidates.length === 0) throw new InputError(`${file.name} is empty.`);
    const best = candidates.reduce((leader, candidate) => (candidate.matches > leader.matches ? candidate : leader));
    this.separator = best.separator;
    this.header = best.header;
    this.headerRow = best.row;
  }

  has(column: string): boolean {
    return this.header.includes(column);
  }

  headerFault(cause: string): InputError {
    const found = this.header.filter(Boolean).slice(0, 12).map(quote).join(', ');
    return faultAt(this.name, this.headerRow, `${cause}. The header has ${found}.`);
  }

  /** Visits each row below the header that is not blank. The one `Row` is reused, so keep only its cells. */
  read<Column extends string>(
    columns: { required: readonly Column[]; optional: readonly Column[] },
    visit: (row: Row<Column>) => void,
  ): void {
    const missing = columns.required.filter((column) => !this.has(column));
    if (missing.length > 0) throw this.headerFault(`there is no column named ${missing.map(quote).join(' or ')}`);
    const positions = {} as Record<Column, number>;
    for (const column of [...columns.required, ...columns.optional]) {
      positions[column] = this.has(column) ? this.header.indexOf(column) : Infinity;
      if (this.header.lastIndexOf(column) > positions[column])
        throw this.headerFault(`two columns are named ${quote(column)}`);
    }
    let cells: string[] = [];
    let visited = 0;
    const row: Row<Column> = {
      number: 0,
      cell: (column) => (positions[column] < cells.length ? cells[positions[column]].trim() : ''),
      fault: (cause) => faultAt(this.name, row.number, `${cause}.`),
    };
    const width = this.header.findLastIndex(Boolean) + 1;
    const lastRequired = Math.max(...columns.required.map((column) => positions[column]));
    Papa.parse<string[]>(this.text, {
      delimiter: this.separator,
      newline: '\n',
      // Its fast mode splits the whole file into lines at once, which takes more time and memory.
      fastMode: false,
      step: ({ data, errors }) => {
        cells = data;
        if (++row.number <= this.headerRow || (!cells[0].trim() && cells.every((cell) => !cell.trim()))) return;
        if (errors.length > 0)
          throw row.fault('a quotation mark is not closed, or one inside a quoted cell is not doubled');
        if (
          cells.length <= lastRequired ||
          (cells.length > this.header.length && cells.slice(width).some((cell) => cell.trim()))
        ) {
          const hint =
            cells.length > width
              ? `; a cell that contains ${quote(this.separator)} needs quotation marks around it`
              : '';
          throw row.fault(`the header has ${width} columns but this row has ${cells.length}${hint}`);
        }
        visited++;
        visit(row);
      },
    });
    if (visited === 0) throw new InputError(`${this.name} has a header but no rows below it.`);
  }
}

export function quote(value: string): string {
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > MOST_FILE_BYTES) throw new InputError(`${name} is larger than the limit of ${MOST_FILE_BYTES / 1e6} MB.`);
}

/** "Mean seconds" is `mean_seconds`. Any other name keeps its spaces, to be shown in errors. */
function columnName(cell: string, expected: readonly string[]): string {
  const name = cell.trim().toLowerCase();
  const joined = name.replace(/[\s-]+/g, '_');
  return expected.includes(joined) ? joined : name;
}

function faultAt(file: string, row: number, cause: string): InputError {
  return new InputError(`${file}, row ${row}: ${cause}`);
}

export function decode({ name, bytes }: InputFile): string {
  checkFileSize(name, bytes.length);
  const text = new TextDecoder().decode(bytes);
  const advice = 'Save it as “CSV UTF-8” and try again.';
  if (text.includes('\0'))
    throw new InputError(`${name} is not UTF-8 text: it is a binary file, such as a workbook, or UTF-16. ${advice}`);
  const garbled = text.indexOf('\ufffd');
  if (garbled >= 0)
    throw faultAt(name, text.slice(0, garbled).split('\n').length, `a character is not valid UTF-8. ${advice}`);
  return text.replace(/\r\n?/g, '\n');
}
