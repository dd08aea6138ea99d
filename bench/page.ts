// npm run bench:page -- FILE... [--encoder FOLDER] [--model LABEL] [--review]: takes the files through the built page, and times each step.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from '../scripts/chromium';
import { serveFolder } from '../src/cli/serve';

const { values, positionals } = parseArgs({
  options: { encoder: { type: 'string' }, model: { type: 'string' }, review: { type: 'boolean' } },
  allowPositionals: true,
});
process.chdir(process.env.INIT_CWD ?? '.');

const { server, url } = await serveFolder(join(import.meta.dirname, '../dist/page'), 0);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(3_600_000);
const steps: Record<string, { seconds: number; longestTaskMs: number | string }> = {};
const press = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();

/** Times `action` until the heading shows and has been drawn. Browsers report only tasks of 50 ms or more. */
async function step(name: string, heading: string | RegExp, action: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await action();
  const alert = page.getByRole('alert');
  await page.getByRole('heading', { name: heading, exact: true }).or(alert).first().waitFor();
  if (await alert.count()) throw new Error(await alert.innerText());
  await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
  const seconds = Number(((performance.now() - started) / 1000).toFixed(2));
  steps[name] = { seconds, longestTaskMs: (await page.evaluate<number>('Math.max(0, ...tasks.splice(0))')) || '< 50' };
}

async function download(label: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(label)]);
  return readFileSync(await file.path(), 'utf8');
}

async function train(): Promise<void> {
  await press('Train a model');
  if (values.model) await page.getByRole('radio', { name: values.model, exact: true }).check();
  if (values.encoder) {
    const choose = (): Promise<void> => page.locator('input[webkitdirectory]').setInputFiles(values.encoder!);
    await step('Choose encoder', /^Train /, choose);
    await page.getByRole('radio', { name: basename(values.encoder), checked: true }).waitFor({ timeout: 5000 });
  }
  await step('Prepare text', /^(Training…|Results)$/, () => press('Start training'));
  await step('Train', 'Results', async () => {});
  await step('Show students', 'Students', () => press('Students'));
  await step('Sort students', 'Students', () => press('Student'));
  await step('Show questions', 'Questions', () => press('Questions'));
  console.table(steps);
  const { model, engine, evaluation } = JSON.parse(await download('Summary JSON'));
  console.table({ [`${model} (${engine})`]: evaluation.pooled, baseline: evaluation.baseline });
  for (const label of ['Students CSV', 'Questions CSV'])
    console.log(`${label}: ${(await download(label)).trim().split('\n').length - 1} rows`);
}

async function reviewAndAssemble(): Promise<void> {
  await step('Review', 'Review', () => press('Review the exam'));
  await step('Show questions', 'Questions', () => press('Questions'));
  await step('Show students', 'Students', () => press('Students'));
  await step('Show time', 'The signs', () => press('Time'));
  await step('Show second look', 'Students', () => press('Second look'));
  await step('Report', 'Review', () => download('Report'));
  await press('Forms');
  await step('Assemble', /^\d+ forms of/, () =>
    press('Assemble').then(() => page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'detached' })),
  );
  console.table(steps);
}

try {
  await page.goto(url);
  await page.evaluate(`tasks = []; new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' })`);
  await step('Read', 'What was understood', () => page.locator('input[type=file]').setInputFiles(positionals));
  await (values.review ? reviewAndAssemble() : train());
} finally {
  await browser.close();
  server.close();
}
