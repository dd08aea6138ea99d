// npm run bench [-- RESPONSES.csv]: training in Chromium beside PyTorch, and the cost of text. See docs/benchmarks.md.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { openInBrowser } from '../scripts/browser-module';
import { simulatedExam } from '../scripts/simulated-exam';
import { Random } from '../src/numeric/random';
import { mean, median } from '../src/numeric/summaries';
import { responsesCsv } from '../src/report/csv';
import type * as timed from './in-worker';
import { findPython, runPeer } from './peer';

const SEEDS = [1, 2, 3, 4, 5];
const TEXT_REPEATS = 3;
const CREDENTIAL = join(import.meta.dirname, '../../shared/data/credential/responses.csv');
const DIGITS = { responsesPerSecond: 0, seconds: 2, logLoss: 4, rmseLogSeconds: 4 };

const [given] = process.argv.slice(2);
const responses = given
  ? resolve(process.env.INIT_CWD ?? '.', given)
  : existsSync(CREDENTIAL)
    ? CREDENTIAL
    : simulate();
const python = findPython();
const chromium = await openInBrowser<typeof timed>(join(import.meta.dirname, 'in-worker.ts'), dirname(responses));
try {
  console.log(`${cpus()[0].model}; Chromium ${chromium.browserVersion}; one thread\n\n${responses}`);
  await compareWithPeer();
  await costOfText();
} finally {
  await chromium.close();
}

async function compareWithPeer(): Promise<void> {
  const trials = [];
  // In turns, so that a slow spell of the machine falls on both.
  for (const seed of SEEDS) {
    const peer = runPeer(python, responses, seed);
    trials.push({ peer, ours: await chromium.call('holdOutFirstFold', basename(responses), seed) });
  }
  const ours = meanOf(trials.map((trial) => trial.ours));
  const peer = meanOf(trials.map((trial) => trial.peer));
  console.log(`Means over ${SEEDS.length} seeds; batch 256, three experts, no text`);
  console.table({ ItemTempo: rounded(ours), [`PyTorch ${trials[0].peer.version}`]: rounded(peer) });
  report('Responses a second, as a multiple of the peer’s', ours.responsesPerSecond / peer.responsesPerSecond, '≥', 3);
  report('Log-loss, less the peer’s', ours.logLoss - peer.logLoss, '≤', 0.002);
  report('RMSE of ln seconds, less the peer’s', ours.rmseLogSeconds - peer.rmseLogSeconds, '≤', 0.002);
}

async function costOfText(): Promise<void> {
  const times = { 0: [] as number[], 384: [] as number[], 768: [] as number[] };
  for (let repeat = 0; repeat < TEXT_REPEATS; repeat++)
    for (const [width, list] of Object.entries(times))
      list.push(await chromium.call('epochMilliseconds', Number(width)));
  const [plain, small, base] = Object.values(times).map((list) => median(Float64Array.from(list)));
  console.log('\nSimulated: 700 persons by 200 items of 60 tokens. Milliseconds an epoch');
  console.table({ 'No text': Math.round(plain), '384 wide': Math.round(small), '768 wide': Math.round(base) });
  report('An epoch with 768-wide text, in epochs without', base / plain, '≤', 4);
}

function meanOf(trials: timed.Trial[]): timed.Trial {
  const of = (key: keyof timed.Trial): number => mean(trials.map((trial) => trial[key]));
  return {
    responsesPerSecond: of('responsesPerSecond'),
    seconds: of('seconds'),
    logLoss: of('logLoss'),
    rmseLogSeconds: of('rmseLogSeconds'),
  };
}

function rounded(trial: timed.Trial): object {
  return Object.fromEntries(
    Object.entries(DIGITS).map(([key, digits]) => [key, Number(trial[key as keyof timed.Trial].toFixed(digits))]),
  );
}

function report(what: string, value: number, relation: '≥' | '≤', target: number): void {
  const met = relation === '≥' ? value >= target : value <= target;
  console.log(`${what}: ${value.toPrecision(3)} (target ${relation} ${target}: ${met ? 'met' : 'MISSED'})`);
  if (!met) process.exitCode = 1;
}

/** Of the credential exam's size, for a checkout without the real data. */
function simulate(): string {
  const path = join(import.meta.dirname, '../.cache/bench/simulated-responses.csv');
  const [header, ...rows] = responsesCsv(simulatedExam({ persons: 1636, items: 170 }).exam.dataset)
    .trim()
    .split('\n');
  const random = new Random(1);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, [`${header},fold`, ...rows.map((row) => `${row},${1 + random.below(5)}`)].join('\n'));
  return path;
}
