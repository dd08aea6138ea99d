// What a review makes of one simulated exam, against what was planted in it.
import { fitBasis } from '../src/analysis/review/basis';
import { reviewResponding } from '../src/analysis/review/responding/responding';
import { areaUnderCurve } from '../src/numeric/metrics';
import { mean } from '../src/numeric/summaries';
import { simulateConduct, type Conditions } from './simulated-conduct';

export interface TrialConditions extends Conditions {
  /** Names the leaked items as suspect, or in an honest exam its first three tenths. */
  setGiven?: boolean;
}

/** A share of nothing planted is NaN. */
export type Trial = Record<
  'anyHonestFlagged' | 'honestShareOfFlags' | 'auc' | 'knowersFlagged' | 'leakedNamed' | 'othersNamed' | 'pairsFlagged',
  number
>;

export function conductTrial(conditions: TrialConditions, seed: number): Trial {
  const { dataset, knowers, leaked, pairs } = simulateConduct(conditions, seed);
  const suspects = dataset.items.filter((_, item) =>
    leaked.length ? leaked.includes(item) : item < 0.3 * conditions.items,
  );
  const found = reviewResponding(fitBasis(dataset), conditions.setGiven ? suspects.map(({ id }) => id) : []);
  const flagged = [...found.reasons.keys()];
  const honest = flagged.filter((person) => !knowers.includes(person) && !pairs.flat().includes(person));
  const share = <Value>(values: Value[], holds: (value: Value) => boolean): number =>
    mean(values.map(holds).map(Number));
  const knew = Float64Array.from(dataset.persons.keys(), (person) => Number(knowers.includes(person)));
  const scores = Float32Array.from(found.persons.reviewScore);
  return {
    anyHonestFlagged: Math.sign(honest.length),
    honestShareOfFlags: honest.length / Math.max(1, flagged.length),
    auc: areaUnderCurve(knew, scores, new Int32Array(knew.length), 1)(-1),
    knowersFlagged: share(knowers, (person) => flagged.includes(person)),
    leakedNamed: share(leaked, (item) => found.leakedItems.includes(item)),
    othersNamed: found.leakedItems.filter((item) => !leaked.includes(item)).length,
    pairsFlagged: share(pairs, (pair) => found.pairs.some(({ persons }) => pair.every((one) => persons.includes(one)))),
  };
}

export async function conductTrials(conditions: TrialConditions, seeds: number[]): Promise<Trial[]> {
  return seeds.map((seed) => conductTrial(conditions, seed));
}
