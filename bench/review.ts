import { basename } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import { median } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { mirtPeer, NO_MIRT } from './peers';
import { reportTarget } from './target';

const REPEATS = 5;
const STAGES = { fit: 'The fit', review: 'The review, after the fit', report: 'The report' };

export async function benchReview(chromium: BrowserModule<typeof timed>, responses: string): Promise<void> {
  const mirt = mirtPeer(responses);
  if (!mirt) console.log(NO_MIRT);
  const [peers, runs] = [[] as number[], [] as Record<keyof typeof STAGES, number>[]];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    if (mirt) peers.push(mirt().seconds);
    runs.push(await chromium.call('reviewWhole', basename(responses)));
  }
  const seconds = (stage: string): number =>
    median(Float64Array.from(runs, (run) => run[stage as keyof typeof STAGES]));
  console.log(`\nSeconds, the median of ${REPEATS} runs, each in a new worker or process`);
  console.table(
    Object.fromEntries(Object.entries(STAGES).map(([stage, name]) => [name, Number(seconds(stage).toFixed(3))])),
  );
  if (!mirt) return;
  const peer = median(Float64Array.from(peers));
  console.log(`mirt’s 2PL: ${peer}`);
  reportTarget('The review after the fit, in mirt fits', seconds('review') / peer, '≤', 1);
}
