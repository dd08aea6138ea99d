// What each column of a grid holds, from its heading and its first cells.
import type { Choices } from '../choices';
import { keyOf, PERSON, rankIn, splitUnit, TIME } from '../headings';
import { chosenMeaning } from '../table';
import { parseMark, parseNumber } from '../values';

export interface WideColumn {
  index: number;
  heading: string;
  /** Its first cells that are not empty. */
  sample: string[];
  /** `correct` stands for marks and for options alike, until the key is known. */
  meaning: 'person' | 'correct' | 'seconds' | 'response' | 'attempt' | 'ignore';
  /** The item's id. */
  id: string;
  fullMarks?: number;
  unit?: Choices['timeUnit'];
}

const ABOUT_PERSON = new RegExp(
  `^(${`(first|last|family|given|sur|middle)name|class(room)?|group|section|school|teacher|gender|sex|age|year|seat|rank|fold|
  date|timestamp|start(ed)?|end|submitted|status|comments?|remarks?|notes?|extratime|total.*|.*total|sum|average|mean|percent(age)?|
  (raw|final|overall|sum)?(score|marks?|grade|points|result)|(number|percent|n)?correct|姓|名|ふりがな|フリガナ|組|クラス|学年|性別|
  順位|日時|日付|備考|合計.*|総.*|計|平均.*|得点|点数|正答数|正答率`.replace(/\s/g, '')})$`,
);
const FULL_MARKS =
  /\s*(?:\/\s*([\d.,]+)|[([](?:(?:max\.?|out of|\/)\s*([\d.,]+)|([\d.,]+)\s*(?:points?|pts?|marks?|点))[)\]])$/i;
const AFFIXES = {
  seconds:
    'response[ _]?time|time[ _]?(?:taken|spent)|time|rt|duration|latency|seconds?|secs?|s|ms|msec|milliseconds|t|(?:解答|回答|所要|反応)?時間|ミリ秒|秒',
  correct: 'correct|score|marks?|points?|result|正誤|得点',
  response: 'response|answer|choice|解答|回答',
};
const UNIT =
  /[\s_]*[([]?(?:in )?(?<=[\s_([])(?:ms|msec|milliseconds|s|secs?|seconds|mins?|minutes|ミリ秒|秒|分)[)\]]?$/i;

export function readColumns(header: string[], body: string[][], choices: Choices): WideColumn[] {
  const columns = header.map((heading, index): WideColumn => {
    const sample = body.map((cells) => cells[index]).filter(Boolean);
    return { index, heading, sample, meaning: 'correct', id: heading };
  });
  const chosen = ({ heading }: WideColumn) => chosenMeaning(choices, heading);
  const isLabel = ({ heading }: WideColumn): boolean =>
    keyOf(heading) === '' ||
    rankIn(PERSON, heading) >= 0 ||
    rankIn(TIME, heading) >= 0 ||
    ABOUT_PERSON.test(splitUnit(heading).key);
  for (const column of columns) {
    if (keyOf(column.heading) === 'attempt') column.meaning = 'attempt';
    else if (isLabel(column)) column.meaning = 'ignore';
    const meaning = chosen(column);
    if (meaning)
      column.meaning =
        (['person', 'correct', 'seconds', 'attempt'] as const).find((own) => own === meaning) ?? 'ignore';
  }
  if (!columns.some(({ meaning }) => meaning === 'person'))
    guessPerson(
      columns.filter((column) => !chosen(column)),
      body.length,
    );
  const items = columns.filter(({ meaning }) => meaning === 'correct');
  for (const column of items) Object.assign(column, splitFullMarks(column.heading));
  stripAffixes(items, 'correct');
  stripAffixes(items, 'response');
  pairTimes(columns, (column) => !chosen(column));
  return columns;
}

/** By its heading, or as a first and a last name, or else as a first column that holds no marks. */
function guessPerson(columns: WideColumn[], rows: number): void {
  const distinct = ({ sample }: WideColumn): number => new Set(sample).size;
  const filled = columns.filter(({ sample }) => sample.length === rows);
  const named = (filled.length > 0 ? filled : columns)
    .filter(({ heading }) => rankIn(PERSON, heading) >= 0)
    .sort((a, b) => rankIn(PERSON, a.heading) - rankIn(PERSON, b.heading));
  const names = columns.filter(({ heading }) => /^((first|last|family|given|sur)name|姓|名)$/.test(keyOf(heading)));
  const [first] = columns;
  const unnamed =
    first?.index === 0 &&
    (first.heading === '' ||
      (distinct(first) > 0.8 * rows && !isScoreLike(first.sample) && first.sample.some((cell) => cell.length > 1)));
  const partly = columns.find(({ heading, sample }) => sample.length > 0 && rankIn(PERSON, heading) >= 0);
  const found = named[0] ? [named[0]] : names.length > 0 ? names : partly ? [partly] : unnamed ? [first] : [];
  for (const column of found) column.meaning = 'person';
}

function splitFullMarks(heading: string): Pick<WideColumn, 'id' | 'fullMarks'> {
  const text = heading.replace(/[（）／０-９]/g, (wide) => wide.normalize('NFKC'));
  const found = FULL_MARKS.exec(text);
  const fullMarks = found && parseNumber(found.slice(1).find(Boolean)!);
  // A heading such as 1/2 or 3 + 1/2 is a question, not an id with its marks.
  return fullMarks &&
    /\p{L}|\d\.$/u.test(text.slice(0, found.index)) &&
    !/\s\d+$/.test(text.slice(0, found.index + Number(/^\s/.test(found[0]))))
    ? { id: heading.slice(0, found.index), fullMarks }
    : { id: heading };
}

/** What is left of a heading such as "Q1 score" or "time_Q1", or null. */
function withoutAffix(heading: string, kind: keyof typeof AFFIXES): string | null {
  const affix = `(?:${AFFIXES[kind]})`;
  const gap = String.raw`[\s_.:\-([（]+`;
  const patterns = [
    String.raw`^(.+?)(?:${gap}|(?<=\d))${affix}[)\]）]?$`,
    String.raw`^${affix}(?:${gap}|(?=\d)|(?<=[^\p{ASCII}]))(.+?)[)\]）]?$`,
  ];
  return patterns.map((pattern) => new RegExp(pattern, 'iu').exec(heading)?.[1]).find(Boolean) ?? null;
}

/** An affix counts when several columns have it. The options chosen are left out beside marks for the same item. */
function stripAffixes(items: WideColumn[], kind: 'correct' | 'response'): void {
  const stripped = items.flatMap((column) => {
    const id = withoutAffix(column.id, kind);
    return id && !/\s.*\s/.test(id) ? { column, id } : [];
  });
  if (stripped.length < 2) return;
  for (const { column, id } of stripped) {
    const twin = items.find((other) => other.id === id);
    column.id = id;
    if (twin) (kind === 'response' ? column : twin).meaning = 'ignore';
  }
}

/** A column holds times if its heading says so and names an item that another column scores, or if all of them do. */
function pairTimes(columns: WideColumn[], isFree: (column: WideColumn) => boolean): void {
  const items = columns.filter(({ meaning }) => meaning === 'correct');
  const idOf = ({ heading }: WideColumn): string | null =>
    withoutAffix(heading.replace(UNIT, ''), 'seconds') ?? (UNIT.test(heading) ? heading.replace(UNIT, '') : null);
  const candidates = new Map(
    items.filter((column) => isFree(column) && idOf(column)).map((column) => [column, idOf(column)!]),
  );
  const scored = items.filter((column) => !candidates.has(column));
  const numberOf = (id: string): string | undefined => /(?<!\d)0*(\d+)$/.exec(id)?.[1];
  const [byId, byNumber] = [
    new Map(scored.map(({ id }) => [id.toLowerCase(), id])),
    new Map(scored.map(({ id }) => [numberOf(id), id])),
  ];
  const mark = (column: WideColumn, id: string): unknown =>
    Object.assign(column, { meaning: 'seconds', id, unit: splitUnit(column.heading).unit });
  const partners = new Map(
    [...candidates].map(([column, id]) => [
      column,
      byId.get(id.toLowerCase()) ??
        (/^\d+$/.test(id) && byNumber.size === scored.length && !isScoreLike(column.sample)
          ? byNumber.get(numberOf(id))
          : undefined),
    ]),
  );
  const allTimes = scored.length === 0 && !items.every(({ sample }) => isScoreLike(sample));
  for (const [column, id] of candidates) if (partners.get(column) ?? allTimes) mark(column, partners.get(column) ?? id);
  // A bare "Time" after each question, or a column that the user chose, belongs to the question before it.
  const bare = columns.filter((column) => isFree(column) && rankIn(TIME, column.heading) >= 0);
  for (const column of [
    ...(bare.length > 1 ? bare : []),
    ...columns.filter((own) => !isFree(own) && own.meaning === 'seconds'),
  ]) {
    const before = columns[column.index - 1];
    const id = byId.get(idOf(column)?.toLowerCase() ?? '') ?? (before?.meaning === 'correct' ? before.id : null);
    if (id) mark(column, id);
  }
}

/** Whether all the cells are scores from 0 to 1, or stand for none. */
export function isScoreLike(cells: string[]): boolean {
  return cells.every((cell) => {
    const mark = parseMark(cell);
    return mark !== null && !(mark > 1 && mark < Infinity);
  });
}
