import { falseDiscoveryRates } from '../../../numeric/distributions';
import { mean } from '../../../numeric/summaries';

/** The usual false discovery rate. */
export const LEVEL = 0.05;

export interface Test {
  chance: number;
  /** How likely a fault is beforehand. It must not depend on what `chance` tests. */
  weight?: number;
}

/** Each item's tests that stand at this false discovery rate, among the tests of all items. */
export function discoveries<Own extends Test>(byItem: Own[][], level = LEVEL): Own[][] {
  const tests = byItem.flat();
  const usual = mean(tests.map(({ weight = 1 }) => weight));
  const rates = falseDiscoveryRates(Float64Array.from(tests, ({ chance, weight = 1 }) => (chance * usual) / weight));
  const standing = new Set(tests.filter(({ chance }, at) => Math.max(chance, rates[at]) <= level));
  return byItem.map((own) => own.filter((test) => standing.has(test)));
}
