import type { BrowserModule } from '../scripts/browser-module';
import type * as timed from './in-worker';
import { reportTarget } from './target';

export async function benchQuestions(chromium: BrowserModule<typeof timed>): Promise<void> {
  const show = async (title: string, trial: 'falseAdvice' | 'advicePower' | 'difRates' | 'questionSeconds') => {
    const rows = await chromium.call(trial);
    console.log(`\n${title}`);
    console.table(rows);
    return rows;
  };
  const sound = await show('Advice on sound simulated questions, by design and students', 'falseAdvice');
  const small = Object.entries(sound).filter(([name]) => name.endsWith(', 25'));
  const worst = Math.max(...small.map(([, row]) => row['rekey %'] + row['drop %']));
  reportTarget('Percent of sound questions to rekey or drop in classes of 25, at worst', worst, '≤', 1);
  await show('Advice on planted faults, by fault and students', 'advicePower');
  await show('Differences between groups of unequal ability, by students', 'difRates');
  await show('The questions’ review after the fit, by students × questions × answers each', 'questionSeconds');
}
