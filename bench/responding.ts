// False flags and power of the second look, on simulated exams.
import { availableParallelism } from 'node:os';
import type { BrowserModule } from '../scripts/browser-module';
import type { Trial, TrialConditions } from '../scripts/conduct-trial';
import { range, split } from '../src/numeric/arrays';
import { mean } from '../src/numeric/summaries';
import type * as timed from './in-worker';
import { reportTarget } from './target';

const EXAMS = { honest: 1000, planted: 50 };
/** Past the seeds that the tests use. */
const FIRST_SEED = 10_000;
const EXAMS_A_WORKER = 50;

const [CLASS, YEAR, COHORT] = [
  { persons: 25, items: 30 },
  { persons: 200, items: 40 },
  { persons: 1000, items: 60 },
];
const HONEST: Record<string, TrialConditions> = {
  '25 × 30': CLASS,
  '25 × 30, heavy tails, 10% fast': { ...CLASS, heavyTails: true, fast: 0.1 },
  '25 × 30, a suspect set': { ...CLASS, setGiven: true },
  '25 × 30, no times, guessing': { ...CLASS, timed: false, options: true },
  '200 × 40': YEAR,
  '200 × 40, heavy tails': { ...YEAR, heavyTails: true },
  '200 × 40, 10% fast': { ...YEAR, fast: 0.1 },
  '200 × 40, a suspect set, heavy tails': { ...YEAR, heavyTails: true, setGiven: true },
  '200 × 40, guessing, topics, 20% missing': { ...YEAR, options: true, topics: true, missing: 0.2 },
  '1,000 × 60, heavy tails, 5% fast': { ...COHORT, heavyTails: true, fast: 0.05 },
};
const LEAK = { ...COHORT, leak: { persons: 0.05, items: 0.3 } };
const PLANTED = {
  'Leak, set not given': LEAK,
  'Leak, set given': { ...LEAK, setGiven: true },
  'Leak, heavy tails, 5% fast': { ...LEAK, heavyTails: true, fast: 0.05 },
  'Leak, guessing and topics': { ...LEAK, options: true, topics: true },
  'Leak, no times': { ...LEAK, timed: false },
  'Leak to 3 of 25, set given': { ...CLASS, leak: { persons: 0.12, items: 0.3 }, setGiven: true },
  'Ten pairs, 70% copied': { ...COHORT, copying: { pairs: 10, share: 0.7 } },
  'One pair in 25, 80% copied, options only': {
    ...CLASS,
    timed: false,
    options: true,
    copying: { pairs: 1, share: 0.8 },
  },
} satisfies Record<string, TrialConditions>;

export async function benchResponding(chromium: BrowserModule<typeof timed>): Promise<void> {
  const average = async (conditions: TrialConditions, exams: number): Promise<Trial> => {
    const trials: Trial[] = [];
    const batches = split(range(exams), Math.max(2, exams / EXAMS_A_WORKER)).values();
    const work = async (): Promise<void> => {
      for (const batch of batches)
        trials.push(
          ...(await chromium.call(
            'conductTrials',
            conditions,
            Array.from(batch, (at) => FIRST_SEED + at),
          )),
        );
    };
    await Promise.all(Array.from({ length: availableParallelism() }, work));
    const keys = Object.keys(trials[0]) as (keyof Trial)[];
    return Object.fromEntries(
      keys.map((key) => [key, Number(mean(trials.map((trial) => trial[key])).toFixed(3))]),
    ) as Trial;
  };
  const planted = {} as Record<keyof typeof PLANTED, Trial>;
  for (const [name, conditions] of Object.entries(PLANTED))
    planted[name as keyof typeof PLANTED] = await average(conditions, EXAMS.planted);
  console.log(`\nMeans of ${EXAMS.planted} simulated exams`);
  console.table(planted);
  reportTarget('AUC of the review score, set not given', planted['Leak, set not given'].auc, '≥', 0.95);
  reportTarget('Share flagged, set given', planted['Leak, set given'].knowersFlagged, '≥', 0.5);
  console.log(`\nOf ${EXAMS.honest} simulated honest exams, those that flag anyone`);
  for (const [name, conditions] of Object.entries(HONEST))
    reportTarget(name, EXAMS.honest * (await average(conditions, EXAMS.honest)).anyHonestFlagged, '≤', 70);
}
