import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import { median } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { pyTorchPeer } from './peers';
import { reportTarget } from './target';

const SEEDS = [1, 2, 3, 4, 5];

type Chromium = BrowserModule<typeof timed>;

export async function benchPlus(chromium: Chromium, responses: string): Promise<void> {
  const pyTorch = pyTorchPeer(responses);
  const seconds = { peer: [] as number[], ours: [] as number[] };
  // In turns, so that a slow spell of the machine falls on both.
  for (const seed of SEEDS) {
    seconds.peer.push(pyTorch(seed).seconds);
    seconds.ours.push(
      (await chromium.call('fitWhole', basename(responses), { model: 'mtdirt-etf-plus', seed })).seconds,
    );
  }
  const [peer, ours] = [seconds.peer, seconds.ours].map((list) => median(Float64Array.from(list)));
  console.log(`\nMedian seconds over ${SEEDS.length} seeds`);
  console.table({
    'MTDIRT-ETF+, on all responses, with estimates': Number(ours.toFixed(2)),
    'PyTorch’s MTDIRT, on four fifths': Number(peer.toFixed(2)),
  });
  reportTarget('A full fit, in PyTorch fits', ours / peer, '≤', 1);
}

/** Takes the text from an items.csv beside the responses, if there is one. */
export async function benchParts(chromium: Chromium, responses: string): Promise<void> {
  const items = existsSync(join(dirname(responses), 'items.csv')) ? 'items.csv' : null;
  const show = (title: string, rows: Record<string, Record<string, number>>): void => {
    console.log(`\n${title}`);
    const rounded = (row: object): object =>
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(4))]));
    console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])));
  };
  show(
    'Held-out cells. Each row adds a part, and ± is the 95% margin of its change',
    await chromium.call('addParts', basename(responses), items),
  );
  if (items)
    show(
      'Held-out items, by pilot responses: RMSE over items of share correct, and of mean ln seconds',
      await chromium.call('addPilots', basename(responses), items),
    );
}
