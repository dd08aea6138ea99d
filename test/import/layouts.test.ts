// Every layout, in every spelling, gives the clean file's responses.
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../support/read';
import { workbookOf } from '../support/workbook';

const PERSONS = ['0429', '429', 's3', 'Zoë'];
const ITEMS = ['Q1', 'Q2', 'Q3'];
const KEY = ['A', 'C', 'B'];
const CHOSEN = ['ACB', 'ABB', 'DCA', 'BCB'];
const SECONDS = [
  [83, 12.5, 61],
  [7, 125, 30.25],
  [45, 3601, 9],
  [20, 59.5, 100],
];
const RIGHT = CHOSEN.map((chosen) => KEY.map((key, item) => Number(chosen[item] === key)));
const CLEAN = PERSONS.flatMap((person, i) => ITEMS.map((item, j) => [person, item, RIGHT[i][j], SECONDS[i][j]]));

const clock = (time) => `${Math.floor(time / 60)}:${String(time % 60).replace(/^\d(?!\d)/, '0$&')}`;
const PLAIN = {
  ...{ person: 'person', item: 'item', correct: 'correct', seconds: 'seconds', response: 'response', answer: 'answer' },
  ...{ score: String, time: String, option: String, timeOf: (id) => `${id}_time`, timesName: 'times', delimiter: ',' },
  rows: (rows) => rows,
  text: (text) => text,
};
const scores = (wrong, right) => ({ score: (value) => (value ? right : wrong) });
const SPELLINGS = {
  plain: {},
  tabs: { delimiter: '\t' },
  bars: { delimiter: '|' },
  'semicolons and decimal commas': {
    delimiter: ';',
    time: (time) => String(time).replace('.', ','),
    ...scores('0,0', '1,0'),
  },
  'a byte-order mark': { text: (text) => `\ufeff${text}` },
  'capitals and stray spaces': {
    ...{
      person: 'PERSON',
      item: 'Item',
      correct: 'CORRECT',
      seconds: 'Seconds',
      response: 'Response',
      answer: 'ANSWER',
    },
    option: (letter) => letter.toLowerCase(),
    rows: (rows) => rows.map((cells) => cells.map((cell) => ` ${cell}  `)),
  },
  'title rows': { rows: (rows) => [['Spring exam, class 2'], ['Exported', '2027-01-02'], [''], ...rows] },
  'empty rows': { rows: (rows) => [[''], ...rows.flatMap((cells) => [cells, cells.map(() => '')])] },
  synonyms: {
    ...{ person: 'Student ID', item: 'Question No.', correct: 'Is Correct?', seconds: 'Time Taken (s)' },
    ...{ response: 'Student answer', answer: 'Correct Answer', timeOf: (id) => `RT ${id}` },
  },
  Japanese: {
    ...{
      person: '学籍番号',
      item: '問題番号',
      correct: '正誤',
      seconds: '解答時間（秒）',
      response: '解答',
      answer: '正答',
    },
    ...{ timeOf: (id) => `${id}解答時間`, timesName: '時間', ...scores('×', '○') },
    option: (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0),
    time: (time) => `${Math.floor(time / 60)}分${time % 60}秒`,
  },
  'TRUE and FALSE': scores('FALSE', 'TRUE'),
  'Correct and Incorrect': scores('Incorrect', 'Correct'),
  milliseconds: {
    seconds: 'time (ms)',
    timeOf: (id) => `${id} time (ms)`,
    timesName: 'times_ms',
    time: (time) => String(1000 * time),
  },
  '1:23': { time: clock },
  PT1M23S: { time: (time) => `PT${time >= 60 ? `${Math.floor(time / 60)}M` : ''}${time % 60}S` },
  '1 min 23 secs': { time: (time) => `${time >= 60 ? `${Math.floor(time / 60)} min ` : ''}${time % 60} secs` },
};

const long = (header, cells) => [
  header,
  ...PERSONS.flatMap((id, i) => ITEMS.map((item, j) => [id, item, ...cells(i, j)])),
];
const wide = (s, headings, cells) => [
  [s.person, ...ITEMS.flatMap(headings)],
  ...PERSONS.map((id, i) => [id, ...ITEMS.flatMap((_, j) => cells(i, j))]),
];
const same = (id) => id;
const wideScores = (s) => wide(s, same, (i, j) => s.score(RIGHT[i][j]));
const wideTimes = (s) => wide(s, same, (i, j) => s.time(SECONDS[i][j]));
const wideOptions = (s) => wide(s, same, (i, j) => s.option(CHOSEN[i][j]));
const keyList = (s) => [[s.item, s.answer], ...ITEMS.map((item, j) => [item, KEY[j]])];

/** Each gives its sheets by name. */
const LAYOUTS = {
  long: (s) => ({
    exam: long([s.person, s.item, s.correct, s.seconds], (i, j) => [s.score(RIGHT[i][j]), s.time(SECONDS[i][j])]),
  }),
  'long, with times apart': (s) => ({
    b: long([s.person, s.item, s.seconds], (i, j) => [s.time(SECONDS[i][j])]),
    a: long([s.person, s.item, s.correct], (i, j) => [s.score(RIGHT[i][j])]),
  }),
  'long options and a key': (s) => ({
    exam: long([s.person, s.item, s.response, s.seconds], (i, j) => [s.option(CHOSEN[i][j]), s.time(SECONDS[i][j])]),
    list: keyList(s),
  }),
  'wide, with times apart': (s) => ({ [s.timesName]: wideTimes(s), exam: wideScores(s) }),
  'wide, with paired columns': (s) => ({
    exam: wide(
      s,
      (id) => [id, s.timeOf(id)],
      (i, j) => [s.score(RIGHT[i][j]), s.time(SECONDS[i][j])],
    ),
  }),
  'wide, under two header rows': (s) => {
    const [header, ...rows] = wide(
      s,
      (id) => [id, ''],
      (i, j) => [s.score(RIGHT[i][j]), s.time(SECONDS[i][j])],
    );
    return { exam: [header, ['', ...ITEMS.flatMap(() => [s.correct, s.seconds])], ...rows] };
  },
  'a row for each question': (s) => ({
    exam: [[s.item, ...PERSONS], ...ITEMS.map((id, j) => [id, ...PERSONS.map((_, i) => s.score(RIGHT[i][j]))])],
    [s.timesName]: wideTimes(s),
  }),
  'wide options, a key and times': (s) => ({ exam: wideOptions(s), list: keyList(s), [s.timesName]: wideTimes(s) }),
  'wide options with a key row': (s) => ({
    exam: wideOptions(s).toSpliced(1, 0, [s.answer, ...KEY]),
    [s.timesName]: wideTimes(s),
  }),
  'wide options and a key in one row': (s) => ({
    exam: wideOptions(s),
    key: [ITEMS, KEY],
    [s.timesName]: wideTimes(s),
  }),
};

describe.each(Object.entries(LAYOUTS))('%s', (_, layout) => {
  test.each(Object.entries(SPELLINGS))('%s', async (_, changes) => {
    const spelling = { ...PLAIN, ...changes };
    const sheets = Object.entries(layout(spelling)).map(([name, rows]) => [name, spelling.rows(rows)]);
    const csv = (rows) => spelling.text(Papa.unparse(rows, { delimiter: spelling.delimiter }));
    const files = Object.fromEntries(sheets.map(([name, rows]) => [`${name}.csv`, csv(rows)]));
    expect((await readFiles(files)).rows).toEqual(CLEAN);
    expect((await readFiles({ 'exam.xlsx': await workbookOf(Object.fromEntries(sheets)) })).rows).toEqual(CLEAN);
    const utf16 = Object.entries(files).map(([name, text]) => [name, Buffer.from(text, 'utf16le')]);
    expect((await readFiles(Object.fromEntries(utf16), { encodings: { '*': 'utf-16le' } })).rows).toEqual(CLEAN);
  });
});
