import Papa from 'papaparse';
import type { Estimates } from '../analysis/estimates';
import type { Cells, Dataset } from '../dataset/dataset';
import type { Prediction } from '../models/model';
import { sigmoid } from '../numeric/logistic';

/** Text that a spreadsheet would run as a formula. It is written after an apostrophe; a plain number is left alone. */
const FORMULA = /^(?![+-]?\d+(\.\d+)?$)[=+\-@\t\r]/;
const ROWS_AT_ONCE = 50_000;

type Cell = string | number;

export function responsesCsv({ persons, items, responses }: Dataset): string {
  const { person, item, correct, seconds } = responses;
  return csv(['person', 'item', 'correct', 'seconds'], item.length, (row) => [
    persons[person[row]],
    items[item[row]].id,
    correct[row],
    seconds[row],
  ]);
}

export function personsCsv({ persons }: Estimates): string {
  return csv(['person', 'ability', 'speed', 'answered', 'share_correct'], persons.length, (index) => {
    const { id, ability, speed, answered, shareCorrect } = persons[index];
    return [id, round(ability), round(speed), answered, round(shareCorrect)];
  });
}

export function itemsCsv({ items }: Estimates): string {
  return csv(['item', 'difficulty', 'time_intensity', 'answered', 'share_correct'], items.length, (index) => {
    const { id, difficulty, timeIntensity, answered, shareCorrect } = items[index];
    return [id, round(difficulty), round(timeIntensity), answered, round(shareCorrect)];
  });
}

export function predictionsCsv(
  { persons, items }: Dataset,
  { person, item }: Cells,
  { logit, logSeconds, seconds }: Prediction,
): string {
  return csv(['person', 'item', 'p_correct', 'log_seconds', 'seconds'], item.length, (cell) => [
    persons[person[cell]],
    items[item[cell]].id,
    ...[sigmoid(logit[cell]), logSeconds[cell], seconds[cell]].map(round),
  ]);
}

function round(value: number): number {
  return Number(value.toPrecision(6));
}

/** A missing number (NaN) is an empty cell. */
function csv(header: string[], count: number, rowAt: (index: number) => Cell[]): string {
  const parts = [header.join()];
  for (let start = 0; start < count; start += ROWS_AT_ONCE) {
    const rows = Array.from({ length: Math.min(ROWS_AT_ONCE, count - start) }, (_, index) =>
      rowAt(start + index).map((cell) => (Number.isNaN(cell) ? '' : cell)),
    );
    parts.push(Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' }));
  }
  return `${parts.join('\n')}\n`;
}
