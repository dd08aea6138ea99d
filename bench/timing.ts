import { basename } from 'node:path';
import type { BrowserModule } from '../scripts/browser-module';
import type * as timed from './in-worker';
import { reportTarget } from './target';

type Chromium = BrowserModule<typeof timed>;

export async function benchTiming(chromium: Chromium, responses: string): Promise<void> {
  const found = await chromium.call('timeHalves', basename(responses));
  if (!found) return console.log('The file has no times.');
  console.log('\nPercent of the other half who finish within the percentiles predicted from a random half');
  console.table(found);
  reportTarget('Percent within the predicted 90th percentile, on average', found.mean['90th'], '≥', 85);
  reportTarget('The same', found.mean['90th'], '≤', 95);
}

export async function benchShortage(chromium: Chromium): Promise<void> {
  for (const persons of [25, 300] as const) {
    console.log(`\nSimulated classes of ${persons}: percent of exams, and of further persons who finish in time`);
    console.table(await chromium.call('timeVerdicts', persons));
  }
}
