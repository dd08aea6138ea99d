// npm run bench [-- RESPONSES.csv] [--only NAME]: works in Chromium, beside PyTorch and mirt.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openInBrowser } from '../scripts/browser-module';
import { simulatedExam } from '../scripts/simulated-exam';
import { Random } from '../src/numeric/random';
import { responsesCsv } from '../src/report/csv';
import { benchAssembly, benchForms } from './assembly';
import { benchClassical } from './classical';
import type * as timed from './in-worker';
import { benchImport } from './import';
import { benchNetworks } from './networks';
import { benchParts, benchPlus } from './plus';
import { benchQuestions } from './questions';
import { benchResponding } from './responding';
import { benchReview } from './review';
import { benchStudents } from './students';
import { benchShortage, benchTiming } from './timing';

const BENCHES: Record<string, typeof benchPlus> = {
  plus: benchPlus,
  networks: benchNetworks,
  classical: benchClassical,
  import: benchImport,
  review: benchReview,
  students: benchStudents,
  responding: benchResponding,
  parts: benchParts,
  questions: benchQuestions,
  timing: benchTiming,
  shortage: benchShortage,
  assembly: benchAssembly,
  forms: benchForms,
};
const CREDENTIAL = join(import.meta.dirname, '../../shared/data/credential/responses.csv');

const {
  values,
  positionals: [given],
} = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const responses = given
  ? resolve(process.env.INIT_CWD ?? '.', given)
  : existsSync(CREDENTIAL)
    ? CREDENTIAL
    : simulate();
// The rest measure accuracy, not speed, and run only when asked for.
const chosen = values.only ? [values.only] : ['plus', 'networks', 'classical', 'import', 'review', 'assembly'];
if (!chosen.every((name) => name in BENCHES)) throw new Error(`--only takes ${Object.keys(BENCHES).join(', ')}.`);
const chromium = await openInBrowser<typeof timed>(join(import.meta.dirname, 'in-worker.ts'), dirname(responses));
try {
  console.log(`${cpus()[0].model}; Chromium ${chromium.browserVersion}; one thread\n${responses}`);
  for (const name of chosen) await BENCHES[name](chromium, responses);
} finally {
  await chromium.close();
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
