import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { version } from '../../package.json';
import { simulatedExam } from '../../scripts/simulated-exam';
import { responsesCsv } from '../../src/report/csv';
import { filesOf, folderOf, SMALL_ENGLISH } from './encoders';
import { parseCsv, readCsv } from './files';

export const ROOT = join(import.meta.dirname, '../..');
/** Without what `npm test` adds, which points at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_)(?!EXTRA)/.test(name)),
);

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'itemtempo é '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An encoder that our kernels leave to ONNX Runtime, whose files are the largest that we ship. */
export function otherEncoder() {
  const folder = emptyFolder();
  cpSync(folderOf(SMALL_ENGLISH), folder, { recursive: true });
  const config = JSON.parse(readFileSync(join(folder, 'config.json')));
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ ...config, hidden_act: 'other' }));
  return folder;
}

/** Gives what the program printed. */
export async function typeIn(cwd, program, ...words) {
  return (await promisify(execFile)(program, words, { cwd, env, maxBuffer: 1e8 })).stdout;
}

/** Gives the address that it prints, and its notes so far. */
export async function serve(program, ...words) {
  const server = spawn(program, [...words, '--no-open'], { env });
  onTestFinished(() => server.kill());
  let notes = '';
  server.stderr.on('data', (text) => (notes += text));
  return { url: String(await once(server.stdout, 'data')).trim(), notes: () => notes };
}

export async function expectEveryCommand(program) {
  await filesOf(SMALL_ENGLISH);
  const folder = emptyFolder();
  const { dataset } = simulatedExam({ persons: 30, items: 24 }).exam;
  const texts = dataset.items.map(({ id }, item) => `${id},Add ${item} to ${'very '.repeat(item % 4)}large sums.`);
  const files = {
    'exam.csv': responsesCsv(dataset),
    'items.csv': ['item,text', ...texts, 'fresh,Add two sums.'].join('\n'),
    'pairs.csv': `person,item\n${dataset.persons[0]},fresh\n`,
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  const run = (line, ...more) => typeIn(folder, program, ...line.split(' '), ...more);
  const rows = async (...words) => parseCsv(await run(...words));
  const withText = ['--items', 'items.csv', '--threads', '2', '--encoder'];

  expect(await run('--version')).toBe(`${version}\n`);
  expect(await rows('read exam.csv')).toHaveLength(30 * 24);
  await run('review exam.csv --out review');
  expect(readFileSync(join(folder, 'review/report.html'), 'utf8')).toContain('<svg');
  await run('fit exam.csv --out fit --save exam.itemtempo');
  expect(readCsv(join(folder, 'fit/persons.csv'))).toHaveLength(30);
  expect(await rows('score exam.csv --fitted exam.itemtempo')).toHaveLength(30);
  expect(await rows('predict exam.csv --pairs pairs.csv', ...withText, folderOf(SMALL_ENGLISH))).toMatchObject([
    { item: 'fresh' },
  ]);
  expect(await rows('forecast exam.csv', ...withText, otherEncoder())).toMatchObject([{ item: 'fresh' }]);
  expect(JSON.parse(await run('evaluate exam.csv --model 2pl --threads 2')).pooled.auc).toBeGreaterThan(0.5);
  expect(await rows('compare exam.csv --models 2pl,lnirt --threads 2')).toHaveLength(3);
  expect(await rows('assemble exam.csv --forms 2 --length 5')).toHaveLength(10);

  const { url } = await serve(program, '--port', '0');
  const [, script] = (await (await fetch(url)).text()).match(/<script type="module".* src="(.*?)"/);
  for (const path of [script, 'offline.js', 'licences.txt']) expect((await fetch(url + path)).status, path).toBe(200);
}
