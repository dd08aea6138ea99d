import Papa from 'papaparse';
import type { Estimates } from '../analysis/estimates';
import type { Cells, Dataset } from '../dataset/dataset';
import type { Prediction } from '../models/model';
import { sigmoid } from '../numeric/logistic';

/** Text that a spreadsheet would run as a formula. It is written after an apostrophe; a plain number is left alone. */
const FORMULA = /^(?![+-]?\d+(\.\d+)?$)[=+\-@\t\r]/;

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
  // Ids repeat, and quoting each once makes a long file several times quicker to write.
  const quoted = new Map<string, string>();
  const write = (cell: Cell): Cell => {
    if (typeof cell === 'number') return Number.isNaN(cell) ? '' : cell;
    if (!quoted.has(cell)) quoted.set(cell, Papa.unparse([[cell]], { escapeFormulae: FORMULA }));
    return quoted.get(cell)!;
  };
  const lines = Array.from({ length: count }, (_, index) => rowAt(index).map(write).join());
  return `${[header.join()].concat(lines).join('\n')}\n`;
}
