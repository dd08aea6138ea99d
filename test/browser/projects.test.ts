import { expect, test } from 'vitest';
import { downloadsOf, goTo, saveProject, showsStatus, warnsOfLeaving } from '../support/project';
import { troubledExam } from '../support/troubled-exam';
import { visit } from '../support/visit';

const WRONG_KEY = 'Question Q3 may have the wrong key';
const { files } = troubledExam({
  persons: 100,
  personId: (at) => ['__proto__', '<img src=x onerror=alert(1)>'][at] ?? `pupil-${at}`,
  textOf: (item) => `Add ${item} to ${'very '.repeat(item % 4)}large sums.`,
});

async function decide({ drop, press }) {
  await drop(files);
  for (const button of ['Review the exam', WRONG_KEY, 'Rekey to “B”']) await press(button);
}

test('every result comes back from a saved project, byte for byte', async () => {
  const user = await visit();
  const { page, press, drop, heading } = user;
  await decide(user);
  for (const button of ['Next', 'Drop']) await press(button);
  await page.getByLabel('Pass mark').fill('50');
  await goTo(user, 'Train');
  await press('Start training');
  await user.results();
  await press('New students');
  await drop({ 'late.csv': 'person,item,correct,seconds\nann,Q1,1,30\nann,Q2,0,40' });
  await heading('Scores for late.csv').waitFor();
  await goTo(user, 'Compare');
  for (const model of ['LNRT', 'LNIRT', 'STDIRT', 'MTDIRT', 'MTDIRT-TF', 'MTDIRT-ETF', 'MTDIRT-ETF+'])
    await page.getByRole('checkbox', { name: model, exact: true }).uncheck();
  await press('Start comparison');
  await heading('Comparison').waitFor();
  await goTo(user, 'New questions');
  await page.getByRole('textbox').fill('Add 7 to small sums.');
  await press('Forecast');
  await heading('Forecasts').waitFor();
  await goTo(user, 'Forms');
  await press('Assemble');
  await page.getByRole('button', { name: 'Forms CSV' }).waitFor();
  await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'detached' });
  const before = await downloadsOf(user);
  expect(await warnsOfLeaving(user)).toBe(true);
  const saved = await saveProject(user);
  await showsStatus(user, 'Saved');
  expect([saved.name, await warnsOfLeaving(user)]).toEqual(['responses.itemtempo', false]);

  await page.reload();
  await drop({ renamed: saved.buffer });
  await heading('Results').waitFor();
  expect(await downloadsOf(user)).toEqual(before);
  expect(Object.keys(before)).toHaveLength(13);
  await showsStatus(user, 'Saved');
});
