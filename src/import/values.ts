import { quote, type Row } from './table';

const MISSING = new Set(['', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '-', '–', '—', '.']);
const SCORE_WORDS = new Map([
  ...['true', 'correct', 'yes'].map((word) => [word, 1] as const),
  ...['false', 'incorrect', 'no'].map((word) => [word, 0] as const),
]);
const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
/** "1,234" is a thousand and more in one country, and little over one in another. */
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** A longer time on one item is a timestamp or some other mistake. */
const MOST_SECONDS = 1e8;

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

/** Reads a column of times, and watches that its commas can mean only one thing. */
export class SecondsReader {
  private doubt: Error | null = null;
  private sawDecimalComma = false;

  /** Any finite number, or NaN when missing. */
  read(row: Row<'seconds'>): number {
    const cell = row.cell('seconds');
    const seconds = parseNumber(cell);
    if (seconds === null) throw row.fault(`"seconds" is ${quote(cell)}, but must be a number of seconds, or empty`);
    if (Math.abs(seconds) > MOST_SECONDS)
      throw row.fault(`"seconds" is ${quote(cell)}, which is too long to be the time on one item`);
    if (!cell.includes(',')) return seconds;
    if (!MAYBE_THOUSANDS.test(cell)) this.sawDecimalComma = true;
    else
      this.doubt ??= row.fault(
        `"seconds" is ${quote(cell)}, and its comma may mark decimals or thousands; write times as 1234.5`,
      );
    return seconds;
  }

  finish(): void {
    if (this.doubt && !this.sawDecimalComma) throw this.doubt;
  }
}

/** NaN when missing, null when not a number. */
function parseNumber(cell: string): number | null {
  if (PLAIN_NUMBER.test(cell)) return Number(cell);
  if (DECIMAL_COMMA.test(cell)) return Number(cell.replace(',', '.'));
  return MISSING.has(cell.toLowerCase()) ? NaN : null;
}
