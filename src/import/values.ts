import { quote, type Row } from './table';

const MISSING = new Set(['', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '-', '–', '—', '.']);
const SCORE_WORDS = new Map([
  ...['true', 'correct', 'yes'].map((word) => [word, 1] as const),
  ...['false', 'incorrect', 'no'].map((word) => [word, 0] as const),
]);
const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
/** "1,234" is a thousand and more in one country, and little over one in another. */
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[,.]\d{3}$/;
/** A longer time on one item is a timestamp or some other mistake. */
const MOST_SECONDS = 1e8;

type Mark = ',' | '.';

export function readId<Column extends string>(row: Row<Column>, column: Column): string {
  const id = row.cell(column);
  if (id === '') throw row.fault(`${quote(column)} is empty`);
  return id;
}

/** From 0 to 1, or NaN when missing. */
export function readScore(row: Row<'correct'>): number {
  const cell = row.cell('correct');
  if (cell === '1') return 1;
  if (cell === '0') return 0;
  const score = SCORE_WORDS.get(cell.toLowerCase()) ?? parseNumber(cell);
  if (score === null || score < 0 || score > 1)
    throw row.fault(`"correct" is ${quote(cell)}, but must be a number from 0 to 1`);
  return score;
}

/** Any number, or NaN when missing. Null for anything else. */
export function readPosition(row: Row<'position'>): number | null {
  const position = parseNumber(row.cell('position'));
  return Math.abs(position ?? 0) === Infinity ? null : position;
}

/** Reads a column of times, and watches that its commas and points can mean only one thing. */
export class SecondsReader<Column extends string> {
  /** For each mark: the first cell in which it may group thousands, and whether any shows it to mark decimals. */
  private readonly doubts: Partial<Record<Mark, Error>> = {};
  private readonly decimal = { ',': false, '.': false };
  /** Cells without a mark, less those with one. */
  private wholeLead = 0;

  constructor(
    private readonly separator: string,
    private readonly column: Column,
  ) {}

  /** Any finite number, or NaN when missing. */
  read(row: Row<Column>): number {
    const { column } = this;
    const cell = row.cell(column);
    const seconds = parseNumber(cell);
    if (seconds === null) throw row.fault(`"${column}" is ${quote(cell)}, but must be a number of seconds, or empty`);
    if (Math.abs(seconds) > MOST_SECONDS)
      throw row.fault(`"${column}" is ${quote(cell)}, which is too long to be the time on one item`);
    if (Number.isNaN(seconds)) return seconds;
    const mark = cell.includes(',') ? ',' : cell.includes('.') ? '.' : null;
    this.wholeLead += mark ? -1 : 1;
    if (!mark || this.decimal[mark]) return seconds;
    if (!MAYBE_THOUSANDS.test(cell)) this.decimal[mark] = true;
    else
      this.doubts[mark] ??= row.fault(
        `"${column}" is ${quote(cell)}, and its ${mark === ',' ? 'comma' : 'point'} may mark decimals or thousands; write times as 1234.5`,
      );
    return seconds;
  }

  finish(): void {
    const { doubts, decimal } = this;
    if (doubts[','] && !decimal[',']) throw doubts[','];
    // A point is doubted only where the file looks continental.
    const continental = decimal[','] || (this.separator === ';' && this.wholeLead > 0);
    if (doubts['.'] && !decimal['.'] && continental) throw doubts['.'];
  }
}

/** NaN when missing, null when not a number. */
export function parseNumber(cell: string): number | null {
  if (PLAIN_NUMBER.test(cell)) return Number(cell);
  if (DECIMAL_COMMA.test(cell)) return Number(cell.replace(',', '.'));
  if (MISSING.has(cell.toLowerCase())) return NaN;
  const narrow = cell.replace(/[０-９．]/g, (wide) => wide.normalize('NFKC'));
  return narrow === cell ? null : parseNumber(narrow);
}
