// The rows of a sheet that has one for each student: its header, its students, and the rows that are neither.
import type { Choices } from '../choices';
import { CHOSEN, isSummaryLabel, isUnitRow, keyOf, PERSON, rankIn, SCORE, splitUnit, TIME } from '../headings';
import type { Notes } from '../notes';
import { faultAt, isBlank, type Sheet } from '../sheet';
import { HEADER_SEARCH_ROWS } from '../table';
import { parseNumber } from '../values';
import { isScoreLike, readColumns, type WideColumn } from './wide-columns';

const LABELS = {
  key: /^(key|answerkey|answers?|(correct|right)answers?|solutions?|正答|正解|模範解答)$/,
  'full marks':
    /^(max(imum)?(points|marks?|score)|maximum|fullmarks|points(possible)?|possiblepoints|outof|配点|満点)$/,
};

export interface Grid {
  sheet: Sheet;
  headerRow: number;
  columns: WideColumn[];
  /** The first students' rows. */
  rows: string[][];
  /** The row that holds the answer key, if one does. */
  keys: string[] | null;
  /** Of times, from the sheet's name or a title. */
  unit: Choices['timeUnit'];
  each(notes: Notes, visit: (person: string, cells: string[], row: number) => void): void;
}

export function findGrid(sheet: Sheet, choices: Choices): Grid | null {
  const headerRow = findHeader(sheet.head);
  if (headerRow < 0) return null;
  let header = sheet.head[headerRow];
  const below = sheet.head.slice(headerRow + 1).filter((cells) => !isBlank(cells));
  // Under merged headings, a second row may say which of a question's columns is which.
  const isKind = (cell: string): boolean => [SCORE, TIME, CHOSEN].some((kind) => rankIn(kind, cell) >= 0);
  const kinds = below[0]?.slice(1).filter(Boolean) ?? [];
  const twoRows = kinds.length > 1 && kinds.every(isKind) && kinds.some((cell) => rankIn(TIME, cell) >= 0);
  const second = twoRows || (below.length > 0 && isUnitRow(below[0])) ? below.shift()! : null;
  if (second) header = joinHeaders(header, second, twoRows);

  const labelOf = (cells: string[]): string | null => {
    const label = cells.find((cell) => cell.trim())!.trim();
    if (label.length > 20 || /\d/.test(label)) return null;
    return isSummaryLabel(label)
      ? 'totals'
      : (Object.entries(LABELS).find(([, words]) => words.test(keyOf(label)))?.[0] ?? null);
  };
  const rows = below.filter((cells) => !labelOf(cells));
  const columns = readColumns(header, rows, choices);
  const persons = columns.filter(({ meaning }) => meaning === 'person');
  // The key and the full marks may close a long sheet, so they are looked for to its end when the first rows lack them.
  const labelled = new Map<string | null, string[]>(below.map((cells) => [labelOf(cells), cells]));
  const marks = columns.filter(({ meaning }) => meaning === 'correct').flatMap(({ sample }) => sample);
  if (
    below.length === rows.length &&
    persons.length > 0 &&
    !isScoreLike(marks) &&
    sheet.countRows() !== sheet.head.length
  )
    sheet.each(headerRow, (cells) => labelled.set(labelOf(cells), cells));
  for (const column of columns)
    column.fullMarks ??= parseNumber(labelled.get('full marks')?.[column.index]?.trim() ?? '') || undefined;
  const titles = [sheet.title || sheet.name.replace(/\.\w+$/, ''), ...sheet.head.slice(0, headerRow).flat()];
  return {
    ...{ sheet, headerRow, columns, rows },
    keys: labelled.get('key')?.map((cell) => cell.trim()) ?? null,
    unit: titles.map((title) => splitUnit(title).unit).find(Boolean),
    each(notes, visit) {
      let seen = second ? -1 : 0;
      if (persons.length === 0) notes.add('Sheets without ids, whose students are numbered in order', sheet.name);
      sheet.each(headerRow, (cells, row) => {
        if (seen < 0) return void seen++;
        const label = persons.length > 0 && labelOf(cells);
        if (label)
          return notes.add(
            `Rows of ${label === 'key' ? 'the key' : label} in ${sheet.name}, which are not students`,
            `row ${row}`,
          );
        if (cells.every((cell, at) => cell.trim() === sheet.head[headerRow][at]))
          return notes.add(`Repeated headers in ${sheet.name}, left out`, `row ${row}`);
        const id = persons
          .map(({ index }) => cells[index]?.trim() ?? '')
          .join(' ')
          .trim();
        if (persons.length > 0 && id === '') throw faultAt(sheet, row, `"${persons[0].heading}" is empty`);
        seen++;
        visit(id || String(seen), cells, row);
      });
    },
  };
}

/** The first row that is about as full as the fullest, or before that one with a heading for the students. */
function findHeader(head: string[][]): number {
  const filled = head.map((cells) => cells.filter(Boolean).length);
  const most = Math.max(...filled);
  const namesPersons = (cells: string[]): boolean =>
    cells.some((cell) => cell.length < 30 && rankIn(PERSON, cell) >= 0);
  const rows = head.slice(0, HEADER_SEARCH_ROWS);
  const named = rows.findIndex((cells, row) => filled[row] >= Math.max(3, most / 2) && namesPersons(cells));
  return named >= 0 ? named : rows.findIndex((_, row) => filled[row] >= Math.max(2, 0.8 * most - 1));
}

function joinHeaders(first: string[], second: string[], merged: boolean): string[] {
  let last = '';
  return second
    .map((cell, at) => {
      const own = (last = first[at] || (merged ? last : ''));
      const adds = merged ? at > 0 && cell : splitUnit(cell).unit;
      return adds ? `${own} ${cell}`.trim() : own || (at === 0 && merged ? cell : '');
    })
    .concat(first.slice(second.length));
}
