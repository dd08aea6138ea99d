import type { BrowserModule } from '../scripts/browser-module';
import { median } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { reportTarget } from './target';

const REPEATS = 3;
const [SMALL, LARGE] = [400_000, 4_000_000];

export async function benchImport(chromium: BrowserModule<typeof timed>): Promise<void> {
  const runs = { small: [] as number[], large: [] as number[], papa: [] as number[] };
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    runs.small.push(await chromium.call('readFile', SMALL));
    runs.large.push(await chromium.call('readFile', LARGE));
    runs.papa.push(await chromium.call('parseToObjects', LARGE));
  }
  const [small, large, papa] = Object.values(runs).map((list) => Number(median(Float64Array.from(list)).toFixed(2)));
  console.log(`\nSeconds to read simulated responses, the median of ${REPEATS} runs`);
  console.table({ '400,000': small, '4,000,000': large, '4,000,000, by Papa Parse to row objects': papa });
  reportTarget('Four million, in Papa Parse’s times', large / papa, '≤', 1);
  reportTarget('Ten times the responses, in times as long', large / small, '≤', 12);
}
