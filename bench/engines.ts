// npm run bench:engines [-- --threads N] [--seed N] [--jobs 0,1]: MTDIRT-ETF on each engine, and on the page's choice.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openInBrowser } from '../scripts/browser-module';
import type * as timed from './engines-in-worker';

const JOBS: timed.EngineJob[] = [
  { persons: 30, items: 10, stateWidth: 0, work: 'train' },
  { persons: 30, items: 10, stateWidth: 768, work: 'train' },
  { persons: 700, items: 200, stateWidth: 0, work: 'fit' },
  { persons: 700, items: 200, stateWidth: 0, work: 'train' },
  { persons: 700, items: 200, stateWidth: 768, work: 'fit' },
  { persons: 700, items: 200, stateWidth: 768, work: 'train' },
  { persons: 700, items: 200, stateWidth: 0, work: 'grid' },
  { persons: 20_000, items: 200, stateWidth: 0, work: 'fit' },
  { persons: 50_000, items: 2000, shown: 40, stateWidth: 0, work: 'fit' },
];

const { values } = parseArgs({
  options: {
    threads: { type: 'string', default: '4' },
    seed: { type: 'string', default: '1' },
    jobs: { type: 'string' },
  },
});
const chromium = await openInBrowser<typeof timed>(
  join(import.meta.dirname, 'engines-in-worker.ts'),
  import.meta.dirname,
);
try {
  const adapter = await chromium.call('adapter');
  if (!adapter.startsWith('hardware')) throw new Error(`Chromium has no hardware WebGPU adapter here: ${adapter}`);
  console.log(`${cpus()[0].model}; ${values.threads} threads; Chromium ${chromium.browserVersion}; ${adapter}`);
  console.log('Simulated exams. Seconds, with the engine that ended the fit and its validation log-loss');
  for (const job of values.jobs?.split(',').map((index) => JOBS[Number(index)]) ?? JOBS) {
    const cells = [`${job.persons} × ${job.items}, text ${job.stateWidth}, ${job.work}`];
    for (const engine of ['simd', 'webgpu', 'auto'] as const) {
      const seeded = { ...job, seed: Number(values.seed) };
      const { seconds, used, logLoss } = await chromium.call('timeJob', seeded, engine, Number(values.threads));
      cells.push(`${engine}: ${seconds.toFixed(2)} (${used}, ${logLoss.toFixed(4)})`);
    }
    console.log(cells.join(' | '));
  }
} finally {
  await chromium.close();
}
