import type { ItemStatistics } from '../dataset/bank';
import type { Notes } from './notes';
import { quote, type Row, type Table } from './table';
import { parseNumber, SecondsReader } from './values';

export const STATISTICS_COLUMNS = ['n', 'p_correct', 'mean_seconds'] as const;
type Column = (typeof STATISTICS_COLUMNS)[number];

const ASSUMED_ANSWERS = 100;
/** A count is whole, so a mark before three digits groups thousands. */
const GROUPED = /^[1-9]\d{0,2}([,.'’\s]\d{3})+$/;

/** Reads the figures of a bank's rows. */
export class StatisticsReader {
  private readonly seconds: SecondsReader<Column>;

  constructor(
    private readonly table: Table,
    private readonly notes: Notes,
  ) {
    this.seconds = new SecondsReader(table.separator, 'mean_seconds');
  }

  /** Null for a row without figures. */
  read(row: Row<Column>, id: string): ItemStatistics | null {
    const note = (what: string): void => this.notes.add(`${what} in ${this.table.name}`, id);
    const shareCorrect = readShare(row);
    let meanSeconds = this.seconds.read(row);
    if (meanSeconds <= 0) {
      note('Mean times of zero or less, left out,');
      meanSeconds = NaN;
    }
    if (Number.isNaN(shareCorrect) && Number.isNaN(meanSeconds)) return null;
    const answered = this.readCount(row);
    if (answered === 0) note('Figures from no answers, left out,');
    if (Number.isNaN(answered)) note(`Figures without "n", taken as from ${ASSUMED_ANSWERS} answers,`);
    return answered === 0 ? null : { answered: answered || ASSUMED_ANSWERS, shareCorrect, meanSeconds };
  }

  finish(): void {
    this.seconds.finish();
  }

  private readCount(row: Row<'n'>): number {
    const cell = row.cell('n');
    if (/^[1-9]\d{0,2}[,.]000$/.test(cell) && (cell.includes('.') || this.table.separator === ';'))
      throw row.fault(`"n" is ${quote(cell)}, which may or may not be thousands; write it with digits alone`);
    const count = parseNumber(GROUPED.test(cell) ? cell.replace(/\D/g, '') : cell);
    if (count === null || !(Number.isNaN(count) || (Number.isSafeInteger(count) && count >= 0)))
      throw row.fault(`"n" is ${quote(cell)}, but must be a whole number of answers`);
    return count;
  }
}

function readShare(row: Row<'p_correct'>): number {
  const cell = row.cell('p_correct');
  const percent = /^(.*?)\s*[%％]$/.exec(cell);
  const number = parseNumber(percent?.[1] ?? cell);
  const share = number !== null && percent ? number / 100 : number;
  if (share === null || share < 0 || share > 1)
    throw row.fault(`"p_correct" is ${quote(cell)}, but must be a share such as 0.85, or a percentage such as 85%`);
  return share;
}
