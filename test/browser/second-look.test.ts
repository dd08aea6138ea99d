import { expect, test } from 'vitest';
import { simulateConduct } from '../../scripts/simulated-conduct';
import { responsesCsv } from '../../src/report/csv';
import { parseCsv } from '../support/files';
import { visit } from '../support/visit';

test('a teacher finds a leak, tests a suspect set, and clears a student with extra time', async () => {
  const { page, press, drop, download, column, alert } = await visit();
  const { dataset, knowers, leaked } = simulateConduct(
    { persons: 300, items: 40, leak: { persons: 0.08, items: 0.3 } },
    1,
  );
  const uneven = dataset.persons.findIndex((_, person) => !knowers.includes(person));
  for (let item = 0; item < 40; item++) dataset.responses.seconds[40 * uneven + item] *= item % 2 ? 8 : 0.5;
  const [leakedIds, unevenId] = [leaked.map((item) => dataset.items[item].id), dataset.persons[uneven]];
  await drop({ 'responses.csv': responsesCsv(dataset) });
  await press('Review the exam');
  await page.getByRole('button', { name: /deserve a second look/ }).click();

  const standsOut = page.getByRole('region', { name: 'What stands out' });
  const named = await standsOut.getByRole('button', { name: /^q\d+$/ }).allInnerTexts();
  expect(named.length).toBeGreaterThan(8);
  expect(leakedIds).toEqual(expect.arrayContaining(named));
  expect(await standsOut.innerText()).toMatch(/Chance alone flags someone in up to 1 of 20 exams/);
  const [first] = await column('Students', 1);
  expect(knowers.map((person) => dataset.persons[person])).toContain(first);
  const card = page.getByRole('region', { name: `Student ${first}` });
  expect(await card.innerText()).toMatch(/right \(\d+ expected\).*past papers looks the same/s);
  expect(await card.getByRole('img', { name: /against those expected/ }).count()).toBe(2);

  await page.getByText('Do you suspect that some questions got out?').click();
  await page.getByLabel('Suspect questions').fill('q1, nonesuch');
  await press('Test them');
  expect(await alert()).toContain('no question "nonesuch"');
  await page.getByLabel('Suspect questions').fill(leakedIds.join('\n'));
  await press('Test them');
  await standsOut.getByText(/\d+ students did unusually well on the 12 suspect questions/).waitFor();

  await page.getByLabel('Search students').fill(unevenId);
  await press(unevenId);
  const own = page.getByRole('region', { name: `Student ${unevenId}`, exact: true });
  await own.getByText('Very uneven times.').waitFor();
  await own.getByLabel('Has extra time').check();
  await own.getByText('Not flagged').waitFor();

  const flagged = parseCsv((await download('Students CSV')).text).filter(({ review }) => review === '1');
  const knew = flagged.filter(({ person }) => knowers.includes(dataset.persons.indexOf(person)));
  expect(knew.length).toBeGreaterThan(Math.max(knowers.length / 2, flagged.length - 3));
  const report = (await download('Report')).text;
  expect(report).toContain(`>${first}<`);
  expect(report + (await page.locator('main').innerText())).not.toMatch(/cheat|guilt|fraud/i);
});
