import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import { median } from '../src/numeric/summaries';
import type { HeldOutGaps } from './assembly-work';
import type * as timed from './in-worker';
import { mirtPeer, NO_MIRT } from './peers';
import { reportTarget } from './target';

const SPLITS = 20;
const REPEATS = 5;
const HALF = join(import.meta.dirname, '../.cache/bench/half-responses.csv');
const WORK = {
  half: 'Four forms of 30, from half the persons',
  whole: 'Four forms of 30, from all the persons',
  large: 'Ten forms of 50, from 2,000 simulated items',
};

type Chromium = BrowserModule<typeof timed>;
const rounded = (value: number): number => Number(value.toFixed(2));
const middle = (values: number[]): number => median(Float64Array.from(values));

/** How alike the forms are for people whom the fit never saw. */
export async function benchForms(chromium: Chromium, responses: string): Promise<void> {
  const splits: Record<string, HeldOutGaps>[] = [];
  for (let seed = 1; seed <= SPLITS; seed++)
    splits.push(await chromium.call('assembleOnHalf', basename(responses), seed));
  const rowOf = (way: string) => {
    const [time, score] = (['time', 'score'] as const).map((gap) => splits.map((ways) => 100 * ways[way][gap]));
    return {
      ...{ 'time %, median': rounded(middle(time)), 'time %, worst': rounded(Math.max(...time)) },
      ...{ 'points, median': rounded(middle(score)), 'points, worst': rounded(Math.max(...score)) },
      'splits within both': time.filter((gap, at) => gap <= 2 && score[at] <= 2).length,
    };
  };
  console.log(
    `\nFour disjoint forms of 30, fitted on half the persons: the widest gaps on the other half, over ${SPLITS} splits`,
  );
  console.table(Object.fromEntries(Object.keys(splits[0]).map((way) => [way, rowOf(way)])));
  const assembled = rowOf('Assembled');
  reportTarget('The median gap in mean total time, in percent', assembled['time %, median'], '≤', 2);
  reportTarget('The median gap in mean percent correct', assembled['points, median'], '≤', 2);
}

export async function benchAssembly(chromium: Chromium, responses: string): Promise<void> {
  mkdirSync(dirname(HALF), { recursive: true });
  writeFileSync(HALF, await chromium.call('halfAsCsv', basename(responses)));
  const mirt = [HALF, responses].map(mirtPeer);
  if (!mirt[0]) console.log(NO_MIRT);
  const kinds = Object.keys(WORK) as (keyof typeof WORK)[];
  const peers: number[][] = [[], []];
  const runs = kinds.map((): Awaited<ReturnType<typeof timed.timeAssembly>>[] => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    mirt.forEach((peer, at) => peer && peers[at].push(peer().seconds));
    for (const [at, kind] of kinds.entries())
      runs[at].push(await chromium.call('timeAssembly', basename(responses), kind));
  }
  const rows = runs.map((own) => ({
    fit: rounded(middle(own.map(({ fit }) => fit))),
    assembly: rounded(middle(own.map(({ assembly }) => assembly))),
    both: rounded(middle(own.map(({ fit, assembly }) => fit + assembly))),
    'information, % of bound': rounded(100 * own[0].shareOfBound),
    ...Object.fromEntries(Object.entries(own[0].gaps).map(([match, gap]) => [`${match} gap %`, rounded(100 * gap)])),
  }));
  console.log(`\nSeconds, the median of ${REPEATS} runs, each in a new worker or process`);
  console.table(Object.fromEntries(kinds.map((kind, at) => [WORK[kind], rows[at]])));
  if (!mirt[0]) return;
  const [half, whole] = peers.map(middle);
  console.log(`mirt’s 2PL: ${half} on half the persons, and ${whole} on all`);
  for (const [part, name] of [
    ['assembly', 'after the fit'],
    ['both', 'with the fit'],
  ] as const) {
    reportTarget(`${WORK.half}, ${name}, in mirt fits of that half`, rows[0][part] / half, '≤', 1);
    reportTarget(`${WORK.whole}, ${name}, in mirt fits of all`, rows[1][part] / whole, '≤', 1);
    reportTarget(`${WORK.large}, ${name}, in mirt fits of the half`, rows[2][part] / half, '≤', 5);
  }
}
