// A row for each student and a column for each item: of marks, of the options chosen, of times, or of pairs of those.
import type { InputError } from '../../dataset/input-error';
import { AnswerKey } from '../answer-key';
import { Question } from '../choices';
import type { Draft } from '../draft';
import { isKnownHeading, rankIn, RESPONSE_HEADINGS } from '../headings';
import { faultAt, quote, type Role } from '../sheet';
import { chosenMeaning } from '../table';
import { parseDuration, SecondsReader } from '../times';
import { parseMark, parseNumber, SKIPPED } from '../values';
import { Grid } from './grid';
import type { Layout } from './layout';
import { chooseUnit } from './long';
import { turned } from './turned';
import { isScoreLike, type WideColumn } from './wide-columns';

const TIMES_NAME = /(?<![a-z])(times?|timings?|seconds|secs|ms|rts?|durations?|latenc(y|ies))(?![a-z])|時間|秒/i;
const KEY_NAME = /(?<![a-z])(keys?|answers|solutions)(?![a-z])|正答|正解/i;
/** Options are left blank by skipping, unless there are so many blanks that each student got only some items. */
const MOST_SKIPPED_SHARE = 1 / 3;

export const wideLayout: Layout = (sheet, choices) => {
  const grid = Grid.find(sheet, choices);
  if (!grid) return null;
  const listsItems = grid.columns.map(
    ({ heading }) => !chosenMeaning(choices, heading) && rankIn(RESPONSE_HEADINGS.item!, heading) >= 0,
  );
  const named = grid.columns.filter(({ heading }) => isKnownHeading(heading)).length;
  if (listsItems[0] && named === 1) return wideLayout(turned(sheet, grid.header.first), choices);
  if (listsItems.includes(true) && named > grid.columns.length / 3) return null;
  const [scored, timed] = [grid.having('correct'), grid.having('seconds')];
  if (Math.max(scored.length, timed.length) < 2) return null;
  const label = sheet.title || sheet.name.replace(/^.*[\\/]/, '');
  const cells = scored.flatMap(({ sample }) => sample);
  const numbers = cells.map((cell) => parseNumber(cell) ?? parseDuration(cell));
  const mayBeTimes =
    timed.length === 0 &&
    !grid.keys &&
    !isScoreLike(cells) &&
    mostly(numbers, (number) => number !== null) &&
    !scored.some(({ fullMarks }) => fullMarks);
  const isTimes =
    scored.length === 0 ||
    (mayBeTimes && (TIMES_NAME.test(label) || mostly(cells, (cell) => parseNumber(cell) === null)));
  const isKey =
    grid.rows.length === 0
      ? !!grid.keys
      : grid.rows.length === 1 &&
        !grid.keys &&
        (KEY_NAME.test(label) || (sheet.file.role === 'items' && scored.length > 2));
  if (!isKey && cells.length + timed.length === 0) return null;
  return {
    sheet,
    role: isKey ? 'items' : isTimes ? 'times' : 'responses',
    description: isKey ? 'an answer key in one row' : 'a row for each student',
    columns: grid.columns
      .filter(({ heading }) => heading)
      .map(({ heading, meaning, sample }) => ({
        heading,
        meaning: isTimes && meaning === 'correct' ? 'seconds' : meaning,
        example: sample[0] ?? '',
      })),
    meanings: isTimes ? ['person', 'seconds', 'ignore'] : ['person', 'correct', 'seconds', 'attempt', 'ignore'],
    largestNumber: mayBeTimes ? numbers.reduce((most: number, number) => Math.max(most, number || 0), 0) : undefined,
    read(draft, role) {
      if (role !== 'items') return readGrid(grid, draft, role);
      const keys = grid.keys ?? grid.rows[0];
      for (const { id, index, fullMarks } of scored)
        draft.context.known.set(id, { answer: keys[index], ...(fullMarks && { points: fullMarks }) });
    },
  };
};

function readGrid(grid: Grid, draft: Draft, role: Role): void {
  const { sheet } = grid;
  const { choices, notes, applied } = draft.context;
  const timed = role === 'times' ? grid.having('seconds', 'correct') : grid.having('seconds');
  const options = role !== 'times' && holdsOptions(grid, grid.having('correct'), draft);
  // Among marks, a column of words is about the student, whatever its heading.
  const isWords = ({ sample }: WideColumn): boolean =>
    !options && sample.length > 0 && !sample.some((cell) => parseMark(cell) !== null);
  const scored = role === 'times' ? [] : grid.having('correct').filter((column) => !isWords(column));
  const used = new Set([...scored, ...timed, ...grid.having('person', 'attempt')]);
  for (const column of grid.columns)
    if (!used.has(column) && column.sample.length > 0)
      notes.add(
        `Columns of ${sheet.name} that are not questions, left out`,
        column.heading || `column ${column.index + 1}`,
      );
  for (const list of [scored, timed]) {
    const twice = list.find(({ id }, at) => list.findIndex((other) => other.id === id) < at);
    if (twice) throw faultAt(sheet, grid.header.first + 1, `two columns are for the item ${quote(twice.id)}`);
  }

  const timeOf = new Map(timed.map((column) => [column.id, column]));
  const slots = (role === 'times' ? timed : scored).map((column) => {
    const item = draft.item(column.id, grid.keys ? { answer: grid.keys[column.index] ?? '' } : {});
    return { item, mark: role === 'times' ? null : column, time: timeOf.get(column.id) };
  });
  const declared = scored.flatMap(({ fullMarks }, at): [number, number][] =>
    fullMarks ? [[slots[at].item, fullMarks]] : [],
  );
  if (options) for (const [item, points] of declared) draft.items[item].points = points;
  else if (role !== 'times') draft.marksFrom = new Map(declared);
  [draft.wholeAttempts, draft.inTestOrder] = [true, true];

  const unnamed = timed.filter(({ unit }) => !unit);
  const unit =
    grid.header.unit ??
    (unnamed.length > 0
      ? chooseUnit(
          draft,
          unnamed[0].heading,
          unnamed.flatMap(({ sample }) => sample),
        )
      : undefined);
  for (const column of timed)
    if ((column.unit ?? unit) !== 'seconds')
      notes.add(`Columns of times read as ${column.unit ?? unit}`, column.heading);
  const filled = scored.reduce((sum, { sample }) => sum + sample.length, 0) / (scored.length * grid.rows.length);
  const blanks = choices.blanks ?? (options && 1 - filled <= MOST_SKIPPED_SHARE ? 'skipped' : 'not-shown');
  const [times, key] = [new SecondsReader(sheet.separator, draft.context), new AnswerKey(draft)];
  const [attemptColumn] = grid.having('attempt');
  grid.each(draft.context, (id, occurrence, cells, row) => {
    const person = draft.person(id);
    const fault = (cause: string): InputError => faultAt(sheet, row, cause);
    const cellOf = ({ index }: WideColumn): string => cells[index]?.trim() ?? '';
    // The fraction keeps two rows with one attempt number apart.
    const attempt = attemptColumn ? (parseNumber(cellOf(attemptColumn)) || 0) + 1 - 1 / occurrence : occurrence;
    for (const { item, mark: column, time } of slots) {
      const seconds = time ? times.read(cellOf(time), time.heading, fault, time.unit ?? unit) : NaN;
      const cell = column ? cellOf(column) : '';
      if (column && cell === '') applied.blanks = blanks;
      const mark =
        cell === ''
          ? column && blanks === 'skipped'
            ? SKIPPED
            : NaN
          : options
            ? key.mark(item, cell)
            : readMark(cell, column!, fault);
      if (mark === null || (options && mark === SKIPPED && key.mark(item, '') === null)) continue;
      if (!Number.isNaN(mark) || seconds > 0 || (!column && seconds <= 0))
        draft.add({ person, item, mark, seconds, row, attempt });
      else if (column) notes.add('Empty cells, taken as questions that were not shown', () => `${id}: ${column.id}`);
    }
  });
  times.finish();
  if (options) key.finish();
}

function readMark(cell: string, { heading }: WideColumn, fault: (cause: string) => Error): number {
  const mark = parseMark(cell);
  if (mark !== null && !(mark < 0 && mark !== SKIPPED)) return mark;
  throw fault(`${quote(heading)} is ${quote(cell)}, but must be a mark of 0 or more, or empty`);
}

/** Whether the cells are the options chosen. Where they could as well be marks, the user is asked. */
function holdsOptions({ keys: own }: Grid, scored: WideColumn[], { name, context }: Draft): boolean {
  const { choices, known } = context;
  if (choices.cells) return (context.applied.cells = choices.cells) === 'options';
  const cells = scored.flatMap(({ sample }) => sample);
  if (!mostly(scored, ({ sample }) => mostly(sample, (cell) => parseMark(cell) !== null))) return true;
  const keys = scored.flatMap(({ id, index }) => own?.[index] || known.get(id)?.answer || []);
  if (keys.length <= scored.length / 2) return false;
  // A key of A and B says nothing of cells that are 0 and 1.
  const comparable = isScoreLike(cells) ? isScoreLike(keys) : mostly(keys, (key) => parseNumber(key) !== null);
  if (!comparable) return false;
  const hasPoints = scored.some(({ id, fullMarks }) => (fullMarks ?? known.get(id)?.points ?? 1) > 1);
  if (own || !(isScoreLike(cells) || hasPoints)) return (context.applied.cells = 'options') === 'options';
  throw new Question(
    `${name} has cells such as ${quote(cells[0])}, and a key. They may be scores, or the answers given.`,
    [
      { label: 'They are scores', choices: { cells: 'scores' } },
      { label: 'They are answers, to be marked by the key', choices: { cells: 'options' } },
    ],
  );
}

function mostly<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.filter(test).length >= values.length / 2;
}
