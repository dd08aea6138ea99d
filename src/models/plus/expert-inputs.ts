// What the experts read of a cell. No person or item is named, so they learn what holds for all.
import { ROW, SIZE } from './belief-rows';
import { anchorAt, type Anchor, type Factors, type Loadings } from './factors';
import { NEIGHBOUR_WIDTH, readNeighbours, type Placed, type Trail } from './neighbours';
import type { Order } from './order';

export const INPUTS = 32;
/** Standardised inputs are cut here, so that an unusual cell cannot take the experts far from what they have seen. */
const MOST_DEVIATIONS = 4;
const LEAST_SPREAD = 1e-4;

/** All that is needed to describe any cell. */
export interface Background {
  factors: Factors;
  trail: Trail;
  order: Order;
}

export interface Described {
  anchor: Anchor;
  /** `INPUTS` for each cell, NaN where unknown. The last is left for the constant. */
  inputs: Float32Array;
}

export function describeCells({ factors, trail, order }: Background, cells: Placed): Described {
  const { scores, times } = factors;
  const anchor = anchorAt(factors, cells);
  const inputs = new Float32Array(INPUTS * cells.item.length).fill(NaN);
  readNeighbours(inputs, INPUTS, trail, cells);
  const [ability, slowness] = [scores, times].map((loadings) => sharedEffects(factors.persons, loadings));
  const steadiness = times?.noise.persons.values.map(Math.log);
  for (let cell = 0; cell < cells.item.length; cell++) {
    const person = cells.person[cell],
      item = cells.item[cell],
      place = cells.position[cell];
    let at = INPUTS * cell + NEIGHBOUR_WIDTH;
    inputs[at++] = Math.log(place);
    inputs[at++] = Math.log(place) - order.meanLogPlace[item];
    inputs[at++] = 1 / place;
    inputs[at++] = anchor.logit[cell];
    inputs[at++] = scores.rows[ROW * item];
    inputs[at++] = ability[person];
    inputs[at++] = Number(Number.isNaN(place));
    if (!times) continue;
    inputs[at++] = times.rows[ROW * item];
    inputs[at++] = slowness[person];
    inputs[at++] = steadiness![person];
    inputs[at] = Math.log(anchor.noise[cell]);
  }
  return { anchor, inputs };
}

/** Each person's effect on the average item. */
function sharedEffects(persons: Float32Array, loadings: Loadings | null): Float64Array {
  const effects = new Float64Array(persons.length / ROW);
  for (let person = 0; loadings && person < effects.length; person++)
    for (let at = 1; at < SIZE; at++) effects[person] += persons[ROW * person + at] * loadings.prior.mean[at];
  return effects;
}

export interface Scaling {
  means: Float64Array;
  /** One over the standard deviation, and zero for an input that never varies. */
  scales: Float64Array;
}

export function learnScaling(inputs: Float32Array): Scaling {
  const [counts, sums, squares] = [0, 0, 0].map(() => new Float64Array(INPUTS));
  for (let at = 0; at < inputs.length; at++) {
    if (Number.isNaN(inputs[at])) continue;
    counts[at % INPUTS]++;
    sums[at % INPUTS] += inputs[at];
    squares[at % INPUTS] += inputs[at] * inputs[at];
  }
  const means = sums.map((sum, input) => sum / counts[input]);
  const spreads = squares.map((sum, input) => Math.sqrt(sum / counts[input] - means[input] ** 2));
  return { means, scales: spreads.map((spread) => (spread > LEAST_SPREAD ? 1 / spread : 0)) };
}

/** In place. What is unknown becomes the mean, and the last input the constant. */
export function standardise(inputs: Float32Array, { means, scales }: Scaling): void {
  for (let first = 0; first < inputs.length; first += INPUTS) {
    for (let input = 0; input < INPUTS; input++) {
      const value = (inputs[first + input] - means[input]) * scales[input] || 0;
      inputs[first + input] = Math.max(-MOST_DEVIATIONS, Math.min(MOST_DEVIATIONS, value));
    }
    inputs[first + INPUTS - 1] = 1;
  }
}
