import type { Evaluation } from '../../../jobs/jobs';
import { mean } from '../../../numeric/summaries';

/** A difference below this share of the baseline's loss matters to nobody, however steady it is. */
export const NEGLIGIBLE = 0.005;

/** The model against the baseline in plain words. It is called better or worse only if it is so in every fold. */
export function verdict({ folds }: Pick<Evaluation, 'folds'>): string {
  const compare = (measure: 'logLoss' | 'rmseLogSeconds'): string | null => {
    const gains = folds.map((fold) => 1 - fold[measure] / fold.baseline[measure]).filter((gain) => !Number.isNaN(gain));
    if (gains.length === 0) return null;
    if (Math.abs(mean(gains)) < NEGLIGIBLE) return 'about as well as';
    if (gains.every((gain) => gain > 0)) return 'better than';
    if (gains.every((gain) => gain < 0)) return 'worse than';
    return mean(gains) < 0 ? 'no better than' : 'about as well as';
  };
  const [scores, times] = [compare('logLoss'), compare('rmseLogSeconds')];
  if (!scores || !times)
    return `The model predicts ${times ? `times ${times}` : `scores ${scores ?? 'no better than'}`} the baseline.`;
  if (times === scores) return `The model predicts scores and times ${scores} the baseline.`;
  return `The model predicts scores ${scores} the baseline, and times ${times} it.`;
}
