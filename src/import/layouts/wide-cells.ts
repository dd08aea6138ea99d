// Reads a grid's cells into a draft.
import { AnswerKey } from '../answer-key';
import { ABOUT_PERSONS, Question } from '../choices';
import type { Context, Draft } from '../draft';
import { BESIDE_RESPONSES, rankIn } from '../headings';
import { respelling } from '../near-matches';
import { PersonColumn } from '../roster';
import { faultAt, quote, type Role } from '../sheet';
import { chooseUnit, parseDuration, SecondsReader } from '../times';
import { commonDenominator, isScoreLike, mostly, parseMark, parseMarkOutOf, parseNumber, SKIPPED } from '../values';
import type { Grid } from './grid';
import type { WideColumn } from './wide-columns';

/** Options are left blank by skipping, unless there are so many blanks that each student got only some items. */
const MOST_SKIPPED_SHARE = 1 / 3;

type Fault = (cause: string) => Error;

export function readGrid(grid: Grid, draft: Draft, role: Role): void {
  const { context } = draft;
  matchListedItems(grid, context);
  const options = role !== 'times' && holdsOptions(grid, draft);
  const { scored, timed } = columnsInUse(grid, draft, role, options);
  const timeOf = new Map(timed.map((column) => [column.id, column]));
  if (!options) for (const column of scored) column.fullMarks ??= fullMarksOfShares(column, context);
  const slots = (role === 'times' ? timed : scored).map((column) => ({
    item: draft.item(column.id, { answer: grid.keys?.[column.index] ?? '', points: column.fullMarks ?? 1 }),
    column,
    time: timeOf.get(column.id),
    answers: options ? column : column.answers,
  }));
  if (role !== 'times' && !options)
    draft.marksFrom = new Map(
      slots.flatMap(({ item, column: { fullMarks } }) => (fullMarks ? [[item, fullMarks]] : [])),
    );
  [draft.wholeAttempts, draft.inTestOrder] = [true, true];

  const [times, key] = [new SecondsReader(grid.sheet.separator, context), options ? new AnswerKey(draft) : null];
  const markOf = markReader(grid, scored, draft, key);
  const [attemptColumn] = grid.having('attempt');
  const about = ABOUT_PERSONS.flatMap((meaning) => {
    const [column] = grid.having(meaning);
    return column ? { column, own: (draft.about[meaning] = new PersonColumn(column.heading)) } : [];
  });
  grid.each(context, (id, occurrence, cells, row) => {
    const person = draft.person(id);
    const fault: Fault = (cause) => faultAt(grid.sheet, row, cause);
    const cellOf = ({ index }: WideColumn): string => cells[index]?.trim() ?? '';
    for (const { column, own } of about) own.set(person, cellOf(column), row);
    // The fraction keeps two rows with one attempt number apart.
    const attempt = attemptColumn ? (parseNumber(cellOf(attemptColumn)) || 0) + 1 - 1 / occurrence : occurrence;
    for (const { item, column, time, answers } of slots) {
      const seconds = time ? times.read(cellOf(time), time.heading, fault, time.unit) : NaN;
      const mark = role === 'times' ? NaN : markOf(cellOf(column), column, item, fault);
      if (mark === null) continue;
      const option = answers && draft.spellings.numberOf(item, cellOf(answers));
      if (!Number.isNaN(mark) || seconds > 0 || (role === 'times' && seconds <= 0))
        draft.add({ person, item, mark, seconds, row, attempt, option });
      else if (role !== 'times')
        context.notes.add('Empty cells, taken as questions that were not shown', () => `${id}: ${column.id}`);
    }
  });
  times.finish();
  key?.finish();
}

/** An items file settles how an id is spelt, and that a column such as "age" is a question. */
function matchListedItems(grid: Grid, { known, notes }: Context): void {
  const found = new Set(grid.having('correct', 'seconds').map(({ id }) => id));
  for (const column of grid.having('ignore'))
    if (!column.chosen && known.has(column.id) && !found.has(column.id)) column.meaning = 'correct';
  const columns = grid.having('correct', 'seconds');
  const respell = respelling(
    columns.map(({ id }) => id),
    [...known.keys()],
    notes,
  );
  for (const column of columns) column.id = respell(column.id);
}

/** With every time's unit settled. */
function columnsInUse(
  grid: Grid,
  draft: Draft,
  role: Role,
  options: boolean,
): Record<'scored' | 'timed', WideColumn[]> {
  const { sheet, header } = grid;
  const { notes } = draft.context;
  // A column of words is about the student, whatever its heading.
  const readable = ({ sample }: WideColumn): boolean =>
    options || sample.length === 0 || sample.some((cell) => (parseMark(cell) ?? parseDuration(cell)) !== null);
  for (const column of grid.having('correct')) if (!readable(column)) column.meaning = 'ignore';
  for (const meaning of role === 'times' ? [] : ABOUT_PERSONS) {
    const named = grid
      .having('ignore')
      .find(({ heading, chosen }) => !chosen && rankIn(BESIDE_RESPONSES[meaning], heading) >= 0);
    if (named && grid.having(meaning).length === 0) named.meaning = meaning;
  }
  const items = grid.having('correct');
  const [scored, timed] =
    role === 'times' ? [[], [...items, ...grid.having('seconds')]] : [items, grid.having('seconds')];
  const answers = new Set(scored.map((column) => column.answers));
  for (const { heading, index } of grid.having('ignore').filter((own) => own.sample.length > 0 && !answers.has(own)))
    notes.add(`Columns of ${sheet.name} that are not questions, left out`, heading || `column ${index + 1}`);
  for (const ids of [scored, timed].map((list) => list.map(({ id }) => id))) {
    const twice = ids.toSorted().find((id, at, sorted) => id === sorted[at + 1]);
    if (!twice) continue;
    const hint = twice.length === 1 ? '; a sheet needs a row of headings above its answers' : '';
    throw faultAt(sheet, header.first + 1, `two columns are for the item ${quote(twice)}${hint}`);
  }
  const scoredIds = new Set(scored.map(({ id }) => id));
  const unpaired = role !== 'times' && timed.find(({ id, chosen }) => chosen && !scoredIds.has(id));
  if (unpaired)
    throw faultAt(
      sheet,
      header.first + 1,
      `the times under ${quote(unpaired.heading)} neither name a question nor follow one`,
    );
  const unnamed = timed.filter(({ unit }) => !unit);
  const sample = unnamed.flatMap((column) => column.sample);
  const unit = header.unit ?? chooseUnit(draft, unnamed[0]?.heading, sample);
  for (const column of timed) {
    column.unit ??= unit;
    if (column.unit !== 'seconds') notes.add(`Columns of times read as ${column.unit}`, column.heading);
  }
  return { scored, timed };
}

/** A column of ○ and ×, or of 3/4, holds shares whatever the other columns do. */
function fullMarksOfShares({ id, sample }: WideColumn, { known }: Context): number | undefined {
  const isShare = (cell: string): boolean => parseNumber(cell) === null && Number.isFinite(parseMark(cell));
  if (!sample.some(isShare) || sample.some((cell) => (parseNumber(cell) ?? 0) > 0)) return undefined;
  return commonDenominator(sample) ?? known.get(id)?.points ?? 1;
}

/** Null for an option that has no key. */
function markReader(grid: Grid, scored: WideColumn[], { context }: Draft, key: AnswerKey | null) {
  const filled = scored.reduce((sum, { sample }) => sum + sample.length, 0) / (scored.length * grid.rows.length);
  const blanks = context.choices.blanks ?? (key && 1 - filled <= MOST_SKIPPED_SHARE ? 'skipped' : 'not-shown');
  return (cell: string, { heading, sample, fullMarks }: WideColumn, item: number, fault: Fault): number | null => {
    if (cell === '') {
      context.applied.blanks = blanks;
      if (blanks === 'not-shown' || (sample.length === 0 && !context.choices.blanks)) return NaN;
    }
    if (key) return key.mark(item, cell);
    const mark = cell === '' ? SKIPPED : parseMarkOutOf(cell, fullMarks);
    if (mark !== null && !(mark < 0 && mark !== SKIPPED)) return mark;
    throw fault(`${quote(heading)} is ${quote(cell)}, but must be a mark of 0 or more, or empty`);
  };
}

/** Whether the cells are the options chosen. Where they could as well be marks, the user is asked. */
function holdsOptions(grid: Grid, { name, context }: Draft): boolean {
  const { choices, known } = context;
  const [own, scored] = [grid.keys, grid.having('correct')];
  if (choices.cells) return (context.applied.cells = choices.cells) === 'options';
  const cells = scored.flatMap(({ sample }) => sample);
  const keys = scored.flatMap(({ id, index }) => own?.[index] || known.get(id)?.answer || []);
  const keyed = keys.length > scored.length / 2;
  // A dash or "skipped" fits marks and options alike. So does a keyed column with nothing else in it.
  const marks = scored
    .map(({ sample }) => sample.map(parseMark).filter((mark) => mark === null || Number.isFinite(mark)))
    .filter(({ length }) => length > 0 || !keyed);
  if (!mostly(marks, (column) => mostly(column, (mark) => mark !== null))) return true;
  if (!keyed) return false;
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
