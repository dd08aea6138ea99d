import { expect, test } from 'vitest';
import { addDraw, emptyDraws, summariseDraws } from '../../src/numeric/draws';
import { Random } from '../../src/numeric/random';
import { sum, worstError, worstRatio } from '../support/compare';

/** Chains of 50 values, each Normal(5 + offset, 2²) with this autocorrelation. The guessed centre and scale are off. */
function summarise(offsets, autocorrelation, length = 8000) {
  const filled = (value) => new Float64Array(50).fill(value);
  return summariseDraws(
    offsets.map((offset, chain) => {
      const random = new Random(chain);
      const draws = emptyDraws(filled(4), filled(1.5), length);
      let state = filled(0).map(() => random.normal());
      for (let draw = 0; draw < length; draw++) {
        state = state.map((value) => autocorrelation * value + Math.sqrt(1 - autocorrelation ** 2) * random.normal());
        addDraw(
          draws,
          state.map((value) => 5 + offset + 2 * value),
        );
      }
      return draws;
    }),
  );
}
const all = (value) => Array(50).fill(value);

test('moments, quantiles and effective sample size are those of the process', () => {
  const { mean, spread, quantile, rHat, effectiveDraws } = summarise([0, 0, 0, 0], 0.6);
  expect(worstError(mean, all(5))).toBeLessThan(0.08);
  expect(worstRatio(spread, all(2))).toBeLessThan(0.02);
  expect(worstError(quantile(0.05), all(5 - 2 * 1.645))).toBeLessThan(0.15);
  expect(worstError(quantile(0.95), all(5 + 2 * 1.645))).toBeLessThan(0.15);
  expect(worstError(rHat, all(1))).toBeLessThan(0.002);
  // n (1 − ρ) / (1 + ρ)
  expect(Math.abs(sum(effectiveDraws) / 50 / 8000 - 1)).toBeLessThan(0.1);
});

test('chains that sit apart have a large R-hat and few effective draws', () => {
  const { rHat, effectiveDraws } = summarise([-2, 2], 0);
  // The four halves' means have variance 16/3, against 4 within them.
  expect(worstError(rHat, all(Math.sqrt(1 + 4 / 3)))).toBeLessThan(0.04);
  expect(Math.max(...effectiveDraws)).toBeLessThan(100);
});

test('chi-squared draws have the right mean and variance', () => {
  const random = new Random(1);
  const draws = Array.from({ length: 100_000 }, () => random.chiSquared(3));
  expect(sum(draws) / draws.length).toBeCloseTo(3, 1);
  expect(sum(draws.map((draw) => (draw - 3) ** 2)) / draws.length / 6).toBeCloseTo(1, 1);
});
