import * as v from 'valibot';
import type { Comparison } from '../../evaluation/results';
import type { FinishedFolds } from '../../jobs/cross-validation';
import { each, flag, number, shapeOf, singles, texts } from './basics';
import { accuracy, difference, entrant, fitSummary, FOLD, holdOut } from './fits';

const bins = v.array(v.object(each(number, 'predicted', 'observed', 'responses')));
const pooled = v.object({
  pooled: accuracy,
  calibration: v.object(each(bins, 'scores', 'times')),
  timeCoverage: number,
});

export const comparison = shapeOf<Comparison>()(
  v.object({
    ...{ holdOut, seed: number, folds: texts, differences: v.array(difference) },
    models: v.array(
      v.object({
        ...{ model: entrant, folds: v.array(v.object(FOLD)), mean: accuracy, sd: accuracy, converged: flag },
        ...v.partial(pooled).entries,
      }),
    ),
  }),
);

const prediction = v.object({
  ...each(singles, 'logit', 'logSeconds', 'seconds'),
  ...each(v.optional(singles), 'secondsLow', 'secondsHigh'),
});

/** What a comparison needs to go on, or to take in another model. */
export const folds = shapeOf<FinishedFolds>()(
  v.map(
    entrant,
    v.object({
      finished: v.map(
        number,
        v.object({ whole: accuracy, without: v.array(accuracy), detail: v.nullable(fitSummary) }),
      ),
      predictions: v.map(number, prediction),
      overall: v.nullable(pooled),
    }),
  ),
);
