import { basename } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import { median } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { mirtPeer, NO_MIRT } from './peers';
import { reportTarget } from './target';

const REPEATS = 5;
const WORK = {
  '2PL, with scores and errors': { model: '2pl', priors: false },
  'LNIRT, fast': { model: 'lnirt' },
  'LNIRT, 1,000 sweeps': { model: 'lnirt', method: 'mcmc', draws: 1000, chains: 1 },
} as const;

export async function benchClassical(chromium: BrowserModule<typeof timed>, responses: string): Promise<void> {
  const mirt = mirtPeer(responses);
  if (!mirt) console.log(NO_MIRT);
  const peers = [];
  const ours = Object.values(WORK).map((options) => ({ options, seconds: [] as number[], logLikelihood: NaN }));
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    if (mirt) peers.push(mirt());
    for (const work of ours) {
      const { seconds, logLikelihood } = await chromium.call('fitWhole', basename(responses), work.options);
      work.seconds.push(seconds);
      work.logLikelihood = logLikelihood;
    }
  }
  const [twoParameter, fast, sweeps] = ours.map(({ seconds }) => Number(median(Float64Array.from(seconds)).toFixed(3)));
  console.log(`\nSeconds, the median of ${REPEATS} runs, each in a new worker or process`);
  console.table(
    Object.fromEntries(Object.keys(WORK).map((name, index) => [name, [twoParameter, fast, sweeps][index]])),
  );
  if (!mirt) return;
  const peer = median(Float64Array.from(peers, ({ seconds }) => seconds));
  console.log(
    `mirt ${peers[0].version}: ${peer}. Log-likelihood ${peers[0].logLikelihood}; ours ${ours[0].logLikelihood.toFixed(3)}`,
  );
  reportTarget('The 2PL, times faster than mirt', peer / twoParameter, '≥', 10);
  reportTarget('LNIRT’s fast fit, times faster than mirt’s 2PL', peer / fast, '≥', 5);
  reportTarget('1,000 LNIRT sweeps, in mirt fits', sweeps / peer, '≤', 1.25);
}
