import { expect, test } from 'vitest';
import { parseCsv } from '../support/files';
import { simulated } from '../support/hard-exams';
import { visit } from '../support/visit';

test('a class with a persons file gets its marks, its pass list and a gradebook', async () => {
  const { page, drop, press, column, download } = await visit();
  const rows = simulated(12, 10);
  const marks = Array.from({ length: 12 }, (_, at) => rows.filter(([id, , score]) => id === `p${at}` && score).length);
  await drop({
    'exam.csv': ['person,item,correct,seconds', ...rows].join('\n'),
    'other.csv': 'person,group\np0,Wrong',
  });
  await press('Remove other.csv');
  await page.getByText('other.csv', { exact: true }).waitFor({ state: 'detached' });
  await drop({ 'class.csv': 'Student ID,Group,Extra time\np0,<b>Day</b>,25%\np1,Evening,' });
  await page.getByText('Students taken to have extra time: 1 (p0)').waitFor();

  await press('Review the exam');
  await press('Students');
  await page.getByLabel('Pass mark').fill('60');
  await page.keyboard.press('Enter');
  await page.getByText(`${marks.filter((own) => own >= 6).length} of 12 students pass at 60%`).waitFor();
  expect((await column('Students', 2)).slice(0, 3)).toEqual(['<b>Day</b>', 'Evening', '']);
  expect(await column('Students', 3)).toEqual(marks.map(String));
  await expect.poll(() => page.locator('.chart .holder svg').count()).toBe(5);
  const results = await column('Students', 6);
  await page.getByLabel('Only those too close to tell').check();
  expect(await column('Students', 6)).toEqual(results.filter((result) => result.endsWith('close')));

  const gradebook = parseCsv((await download('Gradebook')).text);
  expect(gradebook.map(({ result }) => result)).toEqual(marks.map((own) => (own >= 6 ? 'pass' : 'fail')));
});

test('a rekey shows who crosses the pass mark, and undoing it restores the gradebook', async () => {
  const { page, drop, press, column, download } = await visit();
  const settled = () => page.getByText('Updating the review').waitFor({ state: 'detached' });
  const answers = ['ann,A,A,B,B', 'bob,B,A,B,B', 'cy,B,A,A,A', 'dee,A,A,A,A', 'eve,C,B,B,A'];
  await drop({ 'exam.csv': ['id,Q1,Q2,Q3,Q4', 'Key,A,A,A,A', ...answers].join('\n') });
  await press('Review the exam');
  await press('Questions');
  await page.getByLabel('Pass mark').fill('50');
  await page.keyboard.press('Enter');
  await settled();
  const original = await download('Gradebook');

  await press('Q1');
  await page.getByRole('checkbox', { name: 'Accept “B”' }).check();
  await page.getByRole('checkbox', { name: 'Accept “A”' }).uncheck();
  await press('Rekey as ticked');
  await page.getByText('Who crosses the pass mark').click();
  expect(await Promise.all([1, 3, 4].map((number) => column('Across the pass mark', number)))).toEqual([
    ['ann', 'bob'],
    ['1 of 4 (25%)', '2 of 4 (50%)'],
    ['No longer passes', 'Now passes'],
  ]);
  expect((await download('Gradebook')).text).toContain('ann,1,4,25,fail');
  await press('Undo the decision on Q1');
  expect(await download('Gradebook')).toEqual(original);
});
