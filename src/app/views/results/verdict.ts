import type { Difference } from '../../../evaluation/results';
import type { Evaluation } from '../../../jobs/jobs';

/** A difference in loss matters to nobody below this share of the loss, or below this size, however steady it is. */
const NEGLIGIBLE = { share: 0.005, size: 0.0005 };

export function excludesZero({ low, high }: Difference): boolean {
  return low > 0 || high < 0;
}

export function matters(gain: number, loss: number): boolean {
  return gain > Math.max(NEGLIGIBLE.size, NEGLIGIBLE.share * loss);
}

export function isClear(pair: Difference, loss: number): boolean {
  return excludesZero(pair) && matters(Math.abs(pair.difference), loss);
}

/** The model against the baseline in plain words. It is called better or worse only beyond its paired interval. */
export function verdict({ differences, baseline }: Pick<Evaluation, 'differences' | 'baseline'>): string {
  const compare = (measure: 'logLoss' | 'rmseLogSeconds'): string | null => {
    const found = differences.find((difference) => difference.measure === measure);
    if (!found) return null;
    if (!isClear(found, baseline![measure])) return 'about as well as';
    return found.difference < 0 ? 'better than' : 'worse than';
  };
  const [scores, times] = [compare('logLoss'), compare('rmseLogSeconds')];
  if (!scores || !times)
    return `The model predicts ${times ? `times ${times}` : `scores ${scores ?? 'no better than'}`} the baseline.`;
  if (times === scores) return `The model predicts scores and times ${scores} the baseline.`;
  return `The model predicts scores ${scores} the baseline, and times ${times} it.`;
}
