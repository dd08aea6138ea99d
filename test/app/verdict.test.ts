import { expect, test } from 'vitest';
import { verdict } from '../../src/app/views/results/verdict';

test.each([
  [{ logLoss: [-0.04, -0.02], rmseLogSeconds: [-0.1, -0.01] }, 'scores and times better than the baseline.'],
  [
    { logLoss: [-0.09, 0.01], rmseLogSeconds: [0.01, 0.1] },
    'scores about as well as the baseline, and times worse than it.',
  ],
  [{ logLoss: [-0.0011, -0.001], rmseLogSeconds: [0.001, 0.0011] }, 'scores and times about as well as the baseline.'],
  [{ rmseLogSeconds: [-0.1, -0.01] }, 'times better than the baseline.'],
])('differences of %j from losses of 0.5', (intervals, words) => {
  const differences = Object.entries(intervals).map(([measure, [low, high]]) => ({
    measure,
    low,
    high,
    difference: (low + high) / 2,
  }));
  expect(verdict({ differences, baseline: { logLoss: 0.5, rmseLogSeconds: 0.5 } })).toBe(`The model predicts ${words}`);
});
