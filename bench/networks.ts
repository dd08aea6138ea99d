import { basename } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import { mean, median } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { pyTorchPeer } from './peers';
import { reportTarget } from './target';

const SEEDS = [1, 2, 3, 4, 5];
const TEXT_REPEATS = 3;
const DIGITS = { responsesPerSecond: 0, seconds: 2, logLoss: 4, rmseLogSeconds: 4 };

type Chromium = BrowserModule<typeof timed>;

export async function benchNetworks(chromium: Chromium, responses: string): Promise<void> {
  await compareWithPeer(chromium, responses);
  await costOfText(chromium);
}

async function compareWithPeer(chromium: Chromium, responses: string): Promise<void> {
  const pyTorch = pyTorchPeer(responses);
  const trials = [];
  // In turns, so that a slow spell of the machine falls on both.
  for (const seed of SEEDS) {
    const peer = pyTorch(seed);
    trials.push({ peer, ours: await chromium.call('holdOutFirstFold', basename(responses), seed) });
  }
  const ours = meanOf(trials.map((trial) => trial.ours));
  const peer = meanOf(trials.map((trial) => trial.peer));
  console.log(`\nMeans over ${SEEDS.length} seeds; batch 256, three experts, no text`);
  console.table({ ItemTempo: rounded(ours), [`PyTorch ${trials[0].peer.version}`]: rounded(peer) });
  reportTarget(
    'Responses a second, as a multiple of the peer’s',
    ours.responsesPerSecond / peer.responsesPerSecond,
    '≥',
    3,
  );
  reportTarget('Log-loss, less the peer’s', ours.logLoss - peer.logLoss, '≤', 0.002);
  reportTarget('RMSE of ln seconds, less the peer’s', ours.rmseLogSeconds - peer.rmseLogSeconds, '≤', 0.002);
}

async function costOfText(chromium: Chromium): Promise<void> {
  const times = { 0: [] as number[], 384: [] as number[], 768: [] as number[] };
  for (let repeat = 0; repeat < TEXT_REPEATS; repeat++)
    for (const [width, list] of Object.entries(times))
      list.push(await chromium.call('epochMilliseconds', Number(width)));
  const [plain, small, base] = Object.values(times).map((list) => median(Float64Array.from(list)));
  console.log('\nSimulated: 700 persons by 200 items of 60 tokens. Milliseconds an epoch');
  console.table({ 'No text': Math.round(plain), '384 wide': Math.round(small), '768 wide': Math.round(base) });
  reportTarget('An epoch with 768-wide text, in epochs without', base / plain, '≤', 4);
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
