import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { timedExam } from '../../scripts/timed-exam';
import { responsesCsv } from '../../src/report/csv';
import { visit } from '../support/visit';

test('the Time tab finds a tight limit, answers for any other, and passes it on to the report', async () => {
  const { dataset, limit } = timedExam({ persons: 60, items: 24, limit: { over: 0.3, reaction: 'stop' } });
  const { page, drop, press, heading, download, column } = await visit();
  await drop({ 'responses.csv': responsesCsv(dataset) });
  await press('Review');
  await press('Time ran short');
  await heading('Time ran short').waitFor();
  expect(await page.getByRole('region', { name: 'Verdict' }).innerText()).toContain(
    '18 students (30%) did not reach the end',
  );

  const trial = page.getByRole('region', { name: 'Try a limit' });
  const overrunning = async () => Number(/about (\d+)%/.exec(await trial.innerText())[1]);
  const minutes = Math.round(limit / 60);
  await trial.getByLabel('minutes', { exact: true }).fill(String(minutes));
  const share = await overrunning();
  expect(Math.abs(share - 30)).toBeLessThan(8);
  await trial.getByRole('slider').fill(String(minutes + 5));
  expect(await overrunning()).toBeLessThan(share);
  expect((await download('Report')).text).toContain(
    `With ${minutes + 5} minutes, about ${await overrunning()}% would not finish`,
  );

  const persons = Papa.parse((await download('Students CSV')).text.trim(), { header: true, dynamicTyping: true }).data;
  const unfinished = persons.filter((row) => row.not_reached > 0);
  expect(unfinished).toHaveLength(18);
  for (const row of unfinished) expect(row.minutes_needed).toBeGreaterThanOrEqual(row.minutes);

  const [slowest] = await column('Students concerned', 1);
  await press(slowest);
  await page.getByLabel('Has extra time').check();
  await page.getByText('This leaves out 1 student with extra time.').waitFor();
  expect(await page.getByRole('region', { name: 'Verdict' }).innerText()).toContain('17 students');
});
