import { expect, test } from 'vitest';
import { ALPHAS, pruneBackwards, searchGrid } from '../../src/evaluation/search';

test('the grid tries all 25 pairs, and judges them on one loss whatever their α', async () => {
  let trials;
  // Weighted by its own α, the small time loss would make α = 0.1 win.
  const losses = async ({ alpha, experts }) => ({
    logLoss: 0.6 + (alpha - 0.4) ** 2 / 10,
    squaredError: 0.1 + (experts - 2) ** 2,
  });
  expect(await searchGrid(ALPHAS, losses, (found) => (trials = found))).toMatchObject({
    alpha: 0.4,
    experts: 2,
    loss: 0.35,
  });
  expect(new Set(trials.map(({ alpha, experts }) => `${alpha} ${experts}`)).size).toBe(25);
  expect(trials.filter(({ chosen }) => chosen)).toHaveLength(1);
});

test('pruning drops the most harmful kind first, and stops when no removal helps', async () => {
  const harm = { nouns: 0.01, verbs: -0.05, words: 0.03, symbols: 0.0001 };
  const losses = async (dropped) => ({
    logLoss: dropped.reduce((loss, kind) => loss - harm[kind], 0.5),
    squaredError: NaN,
  });
  let found;
  await pruneBackwards(Object.keys(harm), losses, (update) => (found = update));
  expect(found.dropped).toEqual(['words', 'nouns']);
  expect(found.pruning.map(({ round }) => round)).toEqual([0, 1, 1, 1, 1, 2, 2, 2, 3, 3]);
});
