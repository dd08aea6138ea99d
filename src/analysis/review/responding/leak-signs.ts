// A sparse table of how far each response leans the way that knowing the item would take it.
import { chanceAt } from '../../../models/plus/scoring';
import { take } from '../../../numeric/arrays';
import { dot } from '../../../numeric/linear-algebra';
import type { Conduct } from './conduct';
import { moderated, scatterOf } from './person-noise';
import { knowingHaste, knowingRise } from './preknowledge';

/** One person's. An honest sign has mean zero, and one from knowing the item has its variance as its mean. */
export interface Signs {
  item: Int32Array;
  sign: Float32Array;
  variance: Float32Array;
  totalVariance: number;
}

export function signsOf({ basis, ability, scored, times }: Conduct, person: number): Signs {
  const { responses } = basis.dataset;
  const rows = scored[person];
  const item = take(responses.item, rows);
  const [sign, variance] = [new Float32Array(rows.length), new Float32Array(rows.length)];
  const noise = times && Math.sqrt(moderated(scatterOf(take(times.haste, times.timed[person])), times.noise).variance);
  let [total, totalVariance] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const chance = chanceAt(basis.answers, item[at], ability[person]);
    const rise = knowingRise(chance);
    sign[at] = rise * (responses.correct[rows[at]] - chance);
    variance[at] = rise * rise * chance * (1 - chance);
    if (times && !Number.isNaN(times.haste[rows[at]])) {
      const saving = knowingHaste(times, item[at]) / noise!;
      sign[at] += (saving * times.haste[rows[at]]) / noise!;
      variance[at] += saving * saving;
    }
    total += sign[at];
    totalVariance += variance[at];
  }
  // Only the difference between a person's items counts, and not their level.
  for (let at = 0; at < rows.length; at++) sign[at] -= (variance[at] * total) / totalVariance || 0;
  return { item, sign, variance, totalVariance };
}

/** By person: their deviate along these weights by item, the spread of its sum, and the mean of their weights. */
export function placeAlong(
  persons: Signs[],
  weights: Float64Array,
): Record<'deviates' | 'spreads' | 'levels', Float64Array> {
  const [deviates, spreads, levels] = [0, 0, 0].map(() => new Float64Array(persons.length));
  for (let person = 0; person < persons.length; person++) {
    const { item, sign, variance, totalVariance } = persons[person];
    let sum = 0,
      first = 0,
      second = 0;
    for (let at = 0; at < item.length; at++) {
      const weight = weights[item[at]];
      const weighted = weight * variance[at];
      sum += weight * sign[at];
      first += weighted;
      second += weight * weighted;
    }
    levels[person] = first / totalVariance;
    spreads[person] = Math.sqrt(second - first * levels[person]);
    deviates[person] = spreads[person] > 1e-4 ? sum / spreads[person] : NaN;
  }
  return { deviates, spreads, levels };
}

/** The leading principal components of the signs, as weights by item, by subspace iteration. `starts` come in threes. */
export function leadingPatterns(persons: Signs[], starts: Float64Array[], steps: number): Float64Array[] {
  const scales = new Float64Array(starts[0].length);
  for (const { item, variance } of persons) for (let at = 0; at < item.length; at++) scales[item[at]] += variance[at];
  scales.forEach((sum, item) => (scales[item] = sum > 0 ? sum ** -0.5 : 0));
  const scaled = (vector: Float64Array): Float64Array => vector.map((value, item) => value * scales[item]);
  let vectors = starts;
  for (let step = 0; step < steps; step++) {
    const found: Float64Array[] = [];
    const products = vectors.flatMap((_, at) =>
      at % 3 ? [] : timesCovariance(persons, vectors.slice(at, at + 3).map(scaled)),
    );
    products.forEach((product, at) => {
      // Noise alone has eigenvalues about one. Taking half of that off makes the leaders stand out sooner.
      const next = scaled(product).map((value, item) => value - vectors[at][item] / 2);
      for (const earlier of found) {
        const overlap = dot(earlier, next);
        earlier.forEach((value, item) => (next[item] -= overlap * value));
      }
      const length = Math.sqrt(dot(next, next)) || 1;
      found.push(next.map((value) => value / length));
    });
    vectors = found;
  }
  return vectors.map(scaled);
}

/** Three in one pass, which is twice as quick. */
function timesCovariance(persons: Signs[], [first, second, third]: Float64Array[]): Float64Array[] {
  const [one, two, three] = [0, 0, 0].map(() => new Float64Array(first.length));
  for (const { item, sign } of persons) {
    let byFirst = 0,
      bySecond = 0,
      byThird = 0;
    for (let at = 0; at < item.length; at++) {
      const own = item[at],
        value = sign[at];
      byFirst += first[own] * value;
      bySecond += second[own] * value;
      byThird += third[own] * value;
    }
    for (let at = 0; at < item.length; at++) {
      const own = item[at],
        value = sign[at];
      one[own] += byFirst * value;
      two[own] += bySecond * value;
      three[own] += byThird * value;
    }
  }
  return [one, two, three];
}
