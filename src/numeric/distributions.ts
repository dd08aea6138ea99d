// Upper tails, each computed directly, since one minus a distribution function loses the far tail.
import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import gammainc from '@stdlib/math-base-special-gammainc';

export function normalTail(z: number): number {
  return erfc(z / Math.SQRT2) / 2;
}

/** The z whose upper tail is `chance`. It is finite even at zero and one. */
export function normalDeviate(chance: number): number {
  return Math.SQRT2 * erfcinv(2 * Math.min(1 - 1e-16, Math.max(1e-300, chance)));
}

/** Equally likely normal values in ascending order, with a mean of zero and a variance of one. */
export function scoresOfRanks(count: number): Float64Array {
  const scores = new Float64Array(count).map((_, rank) => -normalDeviate((rank + 0.5) / count));
  const size = Math.sqrt(scores.reduce((sum, score) => sum + score * score, 0) / count);
  return scores.map((score) => score / size);
}

export function chiSquaredTail(value: number, freedom: number): number {
  return gammainc(value / 2, freedom / 2, true, true);
}

export function fisherTail(ratio: number, freedom: number, otherFreedom: number): number {
  return betainc(otherFreedom / (otherFreedom + freedom * ratio), otherFreedom / 2, freedom / 2, true, false);
}

export function studentTail(t: number, freedom: number): number {
  const outer = fisherTail(t * t, 1, freedom) / 2;
  return t > 0 ? outer : 1 - outer;
}

/**
 * Benjamini and Hochberg's adjusted p-values: those at or under a level have that false discovery rate.
 * NaN marks a test that was not made.
 */
export function falseDiscoveryRates(chances: Float64Array): Float64Array {
  const tested = [...chances.keys()].filter((at) => !Number.isNaN(chances[at])).sort((a, b) => chances[b] - chances[a]);
  const rates = chances.slice();
  let least = 1;
  tested.forEach((at, above) => {
    rates[at] = least = Math.min(least, (chances[at] * tested.length) / (tested.length - above));
  });
  return rates;
}
