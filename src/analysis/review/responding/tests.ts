// The five tests that can flag a person, and the one false discovery rate that they share.
import { falseDiscoveryRates } from '../../../numeric/distributions';

export const LEVEL = 0.05;
/** How the level is divided among the tests that an exam allows. A suspect set is a reason to look, so it has most. */
const SHARES = { suspect: 20, leak: 4, pair: 3, scores: 2, times: 1 };
export type Test = keyof typeof SHARES;
export const TESTS = Object.keys(SHARES) as Test[];

export interface Verdicts {
  /** Those that were made on anyone. */
  tests: Test[];
  /** The persons tested, and how many of them one of the tests would have flagged at this level, uncorrected. */
  tested: number;
  uncorrected: number;
  /** By person: the least level at which they would be flagged, and the tests that flag them, strongest first. */
  rates: Float64Array;
  reasons: Test[][];
  flags(test: Test, chance: number): boolean;
}

/** Weighted Bonferroni over a person's tests, and then Benjamini and Hochberg over the persons. NaN is no test. */
export function judge(chances: Record<Test, Float64Array>): Verdicts {
  const tests = TESTS.filter((test) => !chances[test].every(Number.isNaN));
  const total = tests.reduce((sum, test) => sum + SHARES[test], 0);
  const weighed = (test: Test, chance: number): number => (chance * total) / SHARES[test];
  const made = Array.from(chances.scores, (_, person) =>
    tests
      .map((test) => ({ test, chance: chances[test][person] }))
      .filter(({ chance }) => !Number.isNaN(chance))
      .sort((a, b) => weighed(a.test, a.chance) - weighed(b.test, b.chance)),
  );
  const rates = falseDiscoveryRates(
    Float64Array.from(made, ([first]) => (first ? weighed(first.test, first.chance) : NaN)),
  );
  const tested = made.filter((own) => own.length > 0).length;
  const cut = (LEVEL * rates.filter((rate) => rate <= LEVEL).length) / tested;
  const flags = (test: Test, chance: number): boolean => cut > 0 && weighed(test, chance) <= cut;
  return {
    ...{ tests, tested, rates, flags },
    uncorrected: made.filter((own) => own.some(({ chance }) => chance <= LEVEL)).length,
    reasons: made.map((own) => own.filter(({ test, chance }) => flags(test, chance)).map(({ test }) => test)),
  };
}
