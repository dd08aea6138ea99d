import { expect, test } from 'vitest';
import { LoadedFiles } from '../../src/app/session/loaded-files';
import { workbookOf } from '../support/workbook';

const SCORES = 'id,Q1,Q2\ns,1,0\nt,0,1';
const timesOf = (first) => `id,Q1,Q2\ns,${first},45\nt,20,25`;
const rowsOf = (text) => text.split('\n').map((line) => line.split(','));
const rolesOf = ({ exam }) => Object.fromEntries(exam.sources.map(({ role, file }) => [role, file]));

/** Each change is the files that were dropped, and any choices. */
async function after(...changes) {
  let loaded = new LoadedFiles();
  for (const [files, choices = {}] of changes) {
    const added = Object.entries(files).map(([name, contents]) => new File([contents], name));
    loaded = await loaded.changed({ added, choices }, () => {});
  }
  return loaded;
}

test('a file that needed answers is not asked about again when it is replaced', async () => {
  const odd = [{ 'odd.csv': 'person,item,y\ns,a,1' }, { columns: { y: 'correct' } }];
  expect(rolesOf(await after(odd, [{ 'next.csv': SCORES }]))).toEqual({ responses: 'next.csv' });
});

test('a rule for the last exam cannot stop the next', async () => {
  const marks = [{ 'marks.csv': 'id,Q1,Q2,Q3\ns,3,2,1' }, { fullMarks: 3, columns: { Q2: 'seconds' } }];
  const { exam } = await after(marks, [{ 'next.csv': 'id,Q2,Q1,Q3\ns,1,0,1' }]);
  expect([...exam.dataset.responses.correct]).toEqual([1, 0, 1]);
});

test('an items file keeps its chosen columns when the responses are replaced', async () => {
  const first = [{ 'a.csv': SCORES, 'i.csv': 'item,answer,frage2\nQ1,A,Why?' }, { columns: { frage2: 'text' } }];
  expect((await after(first, [{ 'b.csv': SCORES }])).exam.dataset.items[0].text).toBe('Why?');
});

test('sheets of plain numbers replace those of their role', async () => {
  const pair = [{ 'a.csv': SCORES, 'b.csv': timesOf(30) }];
  expect(rolesOf(await after(pair, [{ 'c.csv': timesOf(31) }]))).toEqual({ responses: 'a.csv', times: 'c.csv' });
  const next = await after(pair, [{ 'c.csv': SCORES, 'd.csv': timesOf(31) }]);
  expect(rolesOf(next)).toEqual({ responses: 'c.csv', times: 'd.csv' });
});

test('corrected scores keep their times, and the last exam’s marks are not the next one’s times', async () => {
  const corrected = await after([{ 'a.csv': SCORES, 'b.csv': timesOf(30) }], [{ 'a.csv': SCORES }]);
  expect(rolesOf(corrected)).toEqual({ responses: 'a.csv', times: 'b.csv' });
  const next = await after([{ 'marks.csv': timesOf(30) }, { fullMarks: 50 }], [{ 'a.csv': SCORES }]);
  expect(rolesOf(next)).toEqual({ responses: 'a.csv' });
});

test('a workbook that stays for its items does not bring back its scores or times', async () => {
  const sheets = { Scores: rowsOf(SCORES), Times: rowsOf(timesOf(30)), Items: rowsOf('item,text\nQ1,Why?') };
  const loaded = await after(
    [{ 'a.xlsx': await workbookOf(sheets) }],
    [{ 'b.csv': SCORES }],
    [{}, { attempts: 'last' }],
  );
  expect(rolesOf(loaded)).toEqual({ responses: 'b.csv', items: 'a.xlsx' });
});

test('a column that is chosen for times must belong to a question', async () => {
  const change = [{ 'a.csv': 'id,pace,Q1,Q2\ns,30,1,0' }, { columns: { pace: 'seconds' } }];
  await expect(after(change)).rejects.toThrow('neither name a question nor follow one');
});
