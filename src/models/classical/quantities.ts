// From a fit's own parameters to the quantities that are reported.
import { mean } from '../../numeric/summaries';
import type { Estimate, ItemTrait, PersonTrait } from '../description';
import type { FastFit, Point } from './fast-fit';
import { itemCovariances } from './item-errors';
import { INTENSITY, INTERCEPT, ITEM_SIZE, LOG_PRECISION, SLOPE } from './item-prior';
import type { Observations } from './observations';
import { speedSpread } from './population';

export const POPULATION_QUANTITIES = ['speedSpread', 'abilitySpeedCorrelation'] as const;
export type Quantity = PersonTrait | ItemTrait | (typeof POPULATION_QUANTITIES)[number];
export type Quantities<Value> = Partial<Record<Quantity, Value>>;

/**
 * Those of the model's quantities, at one point. The persons' may be the arrays given, not copies.
 * Negating every ability and slope fits equally well, so the side on which the slopes add up to more than zero is shown.
 */
export function valuesAt(
  observations: Observations,
  { items, population }: Point,
  abilities: Float64Array,
  speeds: Float64Array,
): Quantities<Float64Array> {
  const { dataset, scores, times } = observations;
  const byItem = (value: (first: number) => number): Float64Array =>
    new Float64Array(dataset.items.length).map((_, item) => value(ITEM_SIZE * item));
  const { sign, divisor } = slopesAt(observations, items);
  return {
    ...(scores && {
      ability: sign > 0 ? abilities : abilities.map((ability) => -ability),
      difficulty: byItem((first) => -items[first + INTERCEPT] / divisor(first)),
      discrimination: byItem((first) => sign * items[first + SLOPE]),
      intercept: byItem((first) => items[first + INTERCEPT]),
    }),
    ...(times && {
      speed: speeds,
      timeIntensity: byItem((first) => items[first + INTENSITY]),
      timeDiscrimination: byItem((first) => Math.exp(items[first + LOG_PRECISION])),
      speedSpread: Float64Array.of(speedSpread(population)),
    }),
    ...(scores &&
      times && { abilitySpeedCorrelation: Float64Array.of((sign * population.slope) / speedSpread(population)) }),
  };
}

/** The side that is shown, and the slope on that side by which an item's intercept is divided for its difficulty. */
function slopesAt({ scores, items: observed }: Observations, items: Point['items']) {
  const meanSlope = observed.reduce((sum, item) => sum + items[ITEM_SIZE * item + SLOPE], 0) / observed.length;
  const sign = meanSlope < 0 ? -1 : 1;
  // Scores that are all right or all wrong say nothing of a slope, and LNIRT's hierarchy may put it near zero or
  // below. Dividing by that would call an item that nobody solved the easiest.
  const divisor = (first: number): number => {
    const { counts, totals } = scores!.byItem;
    const constant = [0, counts[first / ITEM_SIZE]].includes(totals[first / ITEM_SIZE]);
    return Math.max(sign * items[first + SLOPE], constant ? (sign * meanSlope) / 2 : -Infinity);
  };
  return { sign, divisor };
}

/** With standard errors. NaN for a person or item that lacks the outcome. */
export function fastEstimates(fit: FastFit): Quantities<Estimate & { se: Float64Array }> {
  const { observations, point } = fit;
  const values = valuesAt(observations, point, fit.abilities, fit.speeds);
  const estimates: ReturnType<typeof fastEstimates> = {};
  const add = (name: Quantity, counts: ArrayLike<number>, variance: (index: number) => number): void => {
    const value = values[name]!.map((known, index) => (counts[index] ? known : NaN));
    estimates[name] = { value, se: value.map((_, index) => (counts[index] ? Math.sqrt(variance(index)) : NaN)) };
  };
  const { scores, times, persons } = observations;
  if (scores) {
    const covariances = itemCovariances(fit);
    const { sign, divisor } = slopesAt(observations, point.items);
    add('ability', scores.byPerson.counts, (person) => fit.abilityVariances[person]);
    add('difficulty', scores.byItem.counts, (item) => {
      const [[slope, cross, intercept], fitted] = [covariances[item], sign * divisor(ITEM_SIZE * item)];
      const difficulty = -point.items[ITEM_SIZE * item + INTERCEPT] / fitted;
      return (intercept + 2 * difficulty * cross + difficulty ** 2 * slope) / fitted ** 2;
    });
    add('discrimination', scores.byItem.counts, (item) => covariances[item][0]);
    add('intercept', scores.byItem.counts, (item) => covariances[item][2]);
  }
  if (times) {
    const { counts } = times.byItem;
    const weight = (item: number): number => values.timeDiscrimination![item] ** 2;
    const speedError = mean(Array.from(persons, (person) => fit.speedVariances[person]));
    const spread = speedSpread(point.population);
    add('speed', times.byPerson.counts, (person) => fit.speedVariances[person]);
    add(
      'timeIntensity',
      counts,
      (item) => 1 / (counts[item] * weight(item) + point.prior.curvature(INTENSITY)) + spread ** 2 / persons.length,
    );
    add('timeDiscrimination', counts, (item) => {
      // The share of a residual that is not absorbed by the person's speed.
      const left = Math.max(0.1, 1 - weight(item) * speedError);
      return weight(item) / (2 * counts[item] * left ** 2 + point.prior.curvature(LOG_PRECISION));
    });
    add('speedSpread', [1], () => spread ** 2 / (2 * persons.length));
  }
  if (scores && times) add('abilitySpeedCorrelation', [1], () => 1 / persons.length);
  return estimates;
}
