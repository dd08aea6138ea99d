import { expect, test } from 'vitest';
import { verdict } from '../../src/app/views/results/verdict';

test.each([
  [[0.45, 0.48], [0.4, 0.4], 'scores and times better than the baseline.'],
  [[0.4, 0.52], [0.55, 0.6], 'scores about as well as the baseline, and times worse than it.'],
  [[0.499, 0.499], [0.501, 0.501], 'scores and times about as well as the baseline.'],
  [[0.6, 0.49], [NaN, NaN], 'scores no better than the baseline.'],
])('log-losses %j and time errors %j against 0.5', (losses, errors, words) => {
  const baseline = { logLoss: 0.5, rmseLogSeconds: 0.5 };
  const folds = losses.map((logLoss, fold) => ({ logLoss, rmseLogSeconds: errors[fold], baseline }));
  expect(verdict({ folds })).toBe(`The model predicts ${words}`);
});
