// Finds the items on which a minority did better and quicker together: a mixture of persons, crossed with one of items.
import { split } from '../../../numeric/arrays';
import { logit, sigmoid, softplus } from '../../../numeric/logistic';
import { hashOf } from '../../../numeric/random';
import { mean, variance } from '../../../numeric/summaries';
import { bulkOf } from './calibration';
import type { Conduct } from './conduct';
import { leadingPatterns, placeAlong, signsOf, type Signs } from './leak-signs';

const FOLDS = 4;
/** Enough to reach past a few topics and the students' changes of pace. */
const STARTS = 6;
const TRIALS = 3;
const PERSONS_FOR_BULK = 2000;
const STEPS = { patterns: 10, trial: 3, mixture: 12, items: 8 };
const START: Minority = { share: 0.05, lead: 2.5 };
const MOST_SHARE = 0.4;
const LEAST_LEAD = 2;
const SETTLED = 0.01;
const MOST_RESPONSES_SEARCHED = 1e6;
const FEWEST = { persons: 15, items: 6 };

/** Those who knew: their share of the cohort, and their mean deviate. */
type Minority = Record<'share' | 'lead', number>;
type Mixture = Minority & Pick<Leak, 'exposure'>;

export interface Leak {
  /** By item: the chance that it belongs to the set, if there is one, averaged over the folds' searches. */
  exposure: Float64Array;
  /** By person, the exposure to test them on. One chosen from their own answers would void the test. */
  foundWithout: Map<number, Float64Array>;
}

export function searchForLeak(conduct: Conduct): Leak | null {
  const { persons, basis } = conduct;
  const { items, responses } = basis.dataset;
  if (persons.length < FEWEST.persons || responses.item.length < FEWEST.items * persons.length) return null;
  const signs = Array.from(persons, (person) => signsOf(conduct, person));
  const mostPersons = (MOST_RESPONSES_SEARCHED * persons.length) / responses.item.length;
  const starts = Array.from({ length: STARTS }, (_, start) =>
    Float64Array.from(items, ({ id }) => hashOf(`${start} ${id}`) / 2 ** 31 - 1),
  );
  const leak: Leak = { exposure: new Float64Array(items.length), foundWithout: new Map() };
  let first = 0;
  for (const fold of split(persons, FOLDS)) {
    const exposure = findExposure(signs.toSpliced(first, fold.length).slice(0, mostPersons), starts);
    for (const person of fold) leak.foundWithout.set(person, exposure);
    exposure.forEach((chance, item) => (leak.exposure[item] += chance / FOLDS));
    first += fold.length;
  }
  return leak;
}

/** Topics and fatigue make patterns too, but evenly to both sides. The most one-sided pattern is taken. */
function findExposure(persons: Signs[], starts: Float64Array[]): Float64Array {
  const found = leadingPatterns(persons, starts, STEPS.patterns)
    .map((pattern) => ({ pattern, merit: oneSidedness(persons, pattern) }))
    .sort((a, b) => Math.abs(b.merit) - Math.abs(a.merit))
    .slice(0, TRIALS)
    .map(({ pattern, merit }) => {
      const exposure = pattern.map((weight) => (merit < 0 ? -weight : weight));
      const mixture = fitMixture(persons, { exposure, ...START }, STEPS.trial);
      return { mixture, merit: oneSidedness(persons, mixture.exposure) };
    });
  const { mixture } = found.reduce((best, other) => (other.merit > best.merit ? other : best));
  return fitMixture(persons, mixture, STEPS.mixture).exposure;
}

/** How much more a minority above the rest explains than a minority below. */
function oneSidedness(persons: Signs[], weights: Float64Array): number {
  const { deviates } = placeAlong(persons, weights);
  const [above, below] = [deviates, deviates.map((z) => -z)].map((side) => {
    const { centre, spread } = bulkOf(side.subarray(0, PERSONS_FOR_BULK), 1);
    let gain = 0;
    for (const z of side) if (z > centre) gain += softplus(knowingOdds((z - centre) / spread, START));
    return gain;
  });
  return above - below;
}

function knowingOdds(z: number, { share, lead }: Minority): number {
  return logit(share) + lead * z - lead ** 2 / 2;
}

function fitMixture(persons: Signs[], start: Mixture, steps: number): Mixture {
  let { exposure, ...minority } = start;
  for (let step = 0; step < steps; step++) {
    const { deviates, spreads, levels } = placeAlong(persons, exposure);
    const bulk = bulkOf(deviates.subarray(0, PERSONS_FOR_BULK), 1);
    const [sums, weights, noises] = [0, 0, 0].map(() => new Float64Array(exposure.length));
    let [knowers, leads] = [0, 0];
    deviates.forEach((raw, person) => {
      const z = (raw - bulk.centre) / bulk.spread;
      const knew = sigmoid(knowingOdds(z, minority));
      if (!(knew > 0.01)) return;
      knowers += knew;
      leads += knew * z;
      // Persons were picked for agreeing with the exposure, so what that alone would add to their signs is taken off.
      const echo = (minority.lead * knew * (1 - knew)) / (spreads[person] * bulk.spread);
      const { item, sign, variance } = persons[person];
      for (let at = 0; at < item.length; at++) {
        sums[item[at]] += knew * sign[at] - echo * (exposure[item[at]] - levels[person]) * variance[at];
        weights[item[at]] += knew * variance[at];
        noises[item[at]] += knew * knew * variance[at];
      }
    });
    minority = {
      share: Math.min(MOST_SHARE, (knowers + 1) / persons.length),
      lead: Math.max(LEAST_LEAD, leads / knowers || 0),
    };
    const before = exposure;
    exposure = upperGroup(
      sums.map((sum, item) => sum / weights[item]),
      noises.map((noise, item) => noise / weights[item] ** 2),
    );
    if (mean(exposure.map((chance, item) => Math.abs(chance - before[item]))) < SETTLED) break;
  }
  return { exposure, ...minority };
}

/** Each effect's chance of being in the upper of two normal groups, given its own variance. Zero for a missing one. */
function upperGroup(effects: Float64Array, noises: Float64Array): Float64Array {
  const [centre, spread] = [mean(effects), Math.sqrt(variance(effects))];
  let [low, high, share, within] = [centre - spread / 2, centre + spread, 1 / 3, spread ** 2 / 4];
  const chances = new Float64Array(effects.length);
  for (let step = 0; step < STEPS.items; step++) {
    const groups = [0, 1].map(() => ({ weight: 1e-9, sum: 0 }));
    let [count, upper, excess] = [0, 0, 0];
    effects.forEach((effect, item) => {
      if (Number.isNaN(effect)) return;
      const precision = 1 / (noises[item] + within);
      const [fromLow, fromHigh] = [(effect - low) ** 2, (effect - high) ** 2];
      const chance = (chances[item] = sigmoid(logit(share) + (precision * (fromLow - fromHigh)) / 2));
      groups.forEach((group, isUpper) => {
        const weight = precision * (isUpper ? chance : 1 - chance);
        group.weight += weight;
        group.sum += weight * effect;
      });
      count++;
      upper += chance;
      excess += chance * fromHigh + (1 - chance) * fromLow - noises[item];
    });
    [low, high] = groups.map(({ sum, weight }) => sum / weight);
    [share, within] = [(upper + 1) / (count + 2), Math.max(0, excess / count)];
  }
  return chances;
}
