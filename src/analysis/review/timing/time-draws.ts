// Draws the times that a person was not seen to need, from what the factors believe of that person and of the items.
import { SIZE, unpackBelief } from '../../../models/plus/belief-rows';
import { TAIL_VARIANCE } from '../../../models/plus/time-noise';
import { cholesky, timesVector } from '../../../numeric/linear-algebra';
import { Random } from '../../../numeric/random';
import { median } from '../../../numeric/summaries';
import type { Pace } from './pace';
import { drawResidual } from './residual-pool';

/** Keeps a covariance positive definite in spite of its single precision, and of its constant first entry. */
const JITTER = 1e-4;

/** A question that nobody has answered: the average person's ln seconds on it, and the variance of that forecast. */
export interface NewItem {
  logSeconds: number;
  doubt: number;
}

export interface ItemBelief {
  /** ln seconds is this times a person's vector. */
  loadings: Float64Array;
  precision: number;
  /** The variance in ln seconds that comes of not knowing the item exactly. */
  doubt: number;
}

export function itemBelief({ factors }: Pace, item: number | NewItem): ItemBelief {
  const { rows, prior, noise } = factors.times;
  const known = typeof item === 'number';
  const { mean, covariance } = known ? unpackBelief(rows, item) : prior;
  let doubt = known ? covariance[0] : item.doubt;
  for (let at = 1; at < SIZE; at++) doubt += covariance[at * (SIZE + 1)];
  return {
    loadings: mean.with(0, known ? noise.origin + mean[0] : item.logSeconds),
    precision: known ? noise.items.values[item] : median(noise.items.values),
    doubt: Math.max(0, doubt),
  };
}

/**
 * Each call of the result is one sitting by the person, and gives the seconds on any item. Their factors are drawn
 * afresh for it, since the fitted ones are shrunk towards the average.
 */
export function sittingsOf(pace: Pace, person: number, seed: number): () => (item: ItemBelief) => number {
  const { persons, times } = pace.factors;
  const random = new Random(seed, pace.basis.fingerprints[person]);
  const { mean, covariance } = unpackBelief(persons, person);
  const root = cholesky(covariance.map((value, at) => value + (at % (SIZE + 1) ? 0 : JITTER)));
  const noisiness = TAIL_VARIANCE / times.noise.persons.values[person];
  return () => {
    const shifts = timesVector(
      root,
      mean.map(() => random.normal()),
    );
    const vector = mean.map((value, at) => (at ? value + (shifts[at] || 0) : 1));
    return ({ loadings, precision, doubt }) => {
      let logSeconds = drawResidual(pace.residuals, noisiness / precision + doubt, random);
      for (let at = 0; at < SIZE; at++) logSeconds += loadings[at] * vector[at];
      return Math.exp(logSeconds);
    };
  };
}
