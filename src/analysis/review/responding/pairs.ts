import { Random } from '../../../numeric/random';
import { bulkOf, type Bulk } from './calibration';
import { FEWEST_SCORES, type Conduct } from './conduct';
import { Comparer, type Likeness } from './likeness';
import { Signatures } from './pair-screen';
import { bothChance, bothStatistic } from './time-statistics';

/** Pairs drawn at random, which show how alike strangers are. */
const STRANGERS = 600;
/** Times can be alike for shared reasons, such as an outage or clicking through. They only add to alike answers. */
const LEAST_BY_ANSWERS = 2;
/** Fixed, so that no one is flagged or cleared by trying another. */
const SEED = 1;

export interface Pair extends Likeness {
  persons: [number, number];
  /** A p-value that allows for all of either person's possible partners, whether or not the screen kept them. */
  chance: number;
}

/** The pairs that a screen found likeliest, each with its test. Any other pair's chance is taken to be one. */
export function testPairs(conduct: Conduct): Pair[] {
  const { persons } = conduct;
  const [comparer, signatures] = [new Comparer(conduct), new Signatures(persons.length)];
  const random = new Random(SEED);
  persons.forEach((person, place) => {
    const [answers, times] = comparer.sketches(person);
    signatures.set(place, 0, answers);
    signatures.set(place, 1, times);
  });
  const strangers = Array.from({ length: Math.min(STRANGERS, persons.length ** 2 / 2) }, () => {
    const [one, step] = [random.below(persons.length), 1 + random.below(persons.length - 1)];
    return comparer.compare(persons[one], persons[(one + step) % persons.length]);
  });
  const [answers, times] = (['answersZ', 'timesZ'] as const).map((part) =>
    bulkOf(
      Float64Array.from(strangers, (likeness) => likeness[part]),
      1,
    ),
  );
  // Strangers who share too few items give no measure, and then the model's own stands.
  const scaled = (z: number, { centre, spread }: Bulk): number => (z - (centre > 0 ? centre : 0)) / (spread || 1) || 0;
  return signatures.nearestPairs(random).map((places) => {
    const [one, other] = places.map((place) => persons[place]);
    const likeness = comparer.compare(one, other);
    const byAnswers = scaled(likeness.answersZ, answers);
    const statistic = byAnswers < LEAST_BY_ANSWERS ? 0 : bothStatistic(byAnswers, scaled(likeness.timesZ, times));
    return { ...likeness, persons: [one, other], chance: Math.min(1, (persons.length - 1) * bothChance(statistic)) };
  });
}

/** By person, that of their likeliest pair. */
export function pairChances({ scored }: Conduct, pairs: Pair[]): Float64Array {
  const chances = Float64Array.from(scored, (rows) => (rows.length < FEWEST_SCORES ? NaN : 1));
  for (const { persons, chance } of pairs)
    for (const person of persons) chances[person] = Math.min(chances[person], chance);
  return chances;
}
