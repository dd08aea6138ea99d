import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { parseCsv } from '../support/files';
import { choices } from '../support/questions';
import { visit } from '../support/visit';

const OPTIONS = ['$x^2$', '<b>2x</b>', '=x', 'none of these'];

function examFiles() {
  const { persons, items, responses, chosen, roster } = choices({
    persons: 600,
    items: 16,
    groupGap: 0,
    planted: ['dif', 'wrong-key', 'noise'],
  });
  const rows = Array.from(responses.item, (item, row) => ({
    person: persons[responses.person[row]],
    item: items[item].id,
    response:
      item === 12 && !responses.correct[row] ? `typed ${responses.person[row] % 30}` : OPTIONS[chosen.ofResponse[row]],
    seconds: 20 + (row % 37),
  }));
  const questions = items.map(({ id }, item) => ({
    item: id,
    text: `Integrate $${item}x$.`,
    options: JSON.stringify(OPTIONS),
    answer: OPTIONS[chosen.keys[item]],
  }));
  const groups = persons.map((person, at) => ({ person, group: roster.groups[at] }));
  return {
    'responses.csv': Papa.unparse(rows),
    'items.csv': Papa.unparse(questions),
    'persons.csv': Papa.unparse(groups),
  };
}

test('a teacher reads the advice, rekeys, drops and undoes', async () => {
  const { page, drop, press, heading, column, download } = await visit();
  const settled = () => page.getByText('Updating the review').waitFor({ state: 'detached' });
  const listed = async () => {
    const [ids, advice] = await Promise.all([column('Questions', 1), column('Questions', 2)]);
    return ids.map((id, at) => `${id} ${advice[at]}`);
  };
  const advice = page.getByRole('region', { name: 'Advice' });
  await drop(examFiles());
  await press('Review the exam');

  await press('Question i1 may have the wrong key');
  await heading('Time taken').waitFor();
  await expect.poll(() => page.locator('.chart svg[role=img]').count()).toBe(3);
  await advice.locator('.text .katex').waitFor();
  expect(await column('Options', 2)).toEqual([
    expect.stringMatching(/Suggested$/),
    'B. 2x Key',
    'C. =x',
    'D. none of these',
  ]);
  await advice
    .getByRole('button', { name: /^Rekey to/ })
    .locator('.katex')
    .click();
  await settled();
  expect(await advice.innerText()).toMatch(/Rekeyed[^]*No sign of a fault/);

  // The walk keeps the order that it began with.
  await press('Next');
  await heading('Question i2').waitFor();
  await heading('Time taken').waitFor();
  const before = await column('Options', 3);
  await press('Drop');
  await advice.getByText('You dropped this question').waitFor();
  await press('Previous');
  await press('Next');
  expect([before.length, await column('Options', 3), await page.locator('.chart').count()]).toEqual([4, before, 3]);
  await press('Next');
  await page.getByRole('table', { name: 'Groups' }).getByText(', confirmed').waitFor();
  expect(await advice.innerText()).toMatch(/group second scored \d+ percentage points lower/);

  await page.getByRole('checkbox', { name: 'Accept “=x”' }).check();
  await press('Rekey as ticked');
  await settled();
  const items = parseCsv((await download('Questions CSV')).text);
  expect(items.slice(0, 3)).toMatchObject([
    { decision: 'rekeyed', answer: '$x^2$|=x' },
    { decision: 'rekeyed', answer: '$x^2$', advice: 'keep' },
    { decision: 'dropped', advice: 'drop', answered: '0' },
  ]);
  await press('Undo');
  await settled();
  await press('← All questions');
  expect((await listed()).slice(0, 3)).toEqual(['i0 Check', 'i1 Rekeyed', 'i2 Dropped']);

  await press('Keep 13');
  expect(await column('Questions', 3)).toEqual(Array(13).fill(expect.stringMatching(/^Tells students apart/)));
  await page.getByRole('searchbox').fill('i1');
  await press('Question');
  expect(await column('Questions', 1)).toEqual(['i10', 'i11', 'i12', 'i13', 'i14', 'i15']);
  await press('i11');
  await press('Next');
  await heading('Question i12').waitFor();

  await page.getByText('Other answers', { exact: true }).click();
  await page.locator('details').getByRole('checkbox').last().check();
  await press('Rekey as ticked');
  await advice.getByText(/is rekeyed to .+ or .*typed \d+/).waitFor();
});
