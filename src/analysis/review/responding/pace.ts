// The times that each person's one speed explains. The default model's factors would explain a leak away as well.
import { diagonal, inverse, timesVector } from '../../../numeric/linear-algebra';
import { meansByKey } from '../../../numeric/summaries';
import type { Basis } from '../basis';

/** ln seconds = intensity − loading · speed + lean · ability, with Student's t noise of this `scale`. */
export interface Pace {
  speed: Float64Array;
  intensity: Float64Array;
  loading: Float64Array;
  lean: Float64Array;
  scale: Float64Array;
}

const ROUNDS = 3;
const FREEDOM = 5;
/** In scales: the 95th percentile of Student's t on those degrees. */
export const REACH_OF_90 = 2.015;
/** The spreads expected of an item's intensity (no limit), loading about one, and lean about zero. */
const ITEM_PRIOR = [1e-6, 0.25 ** -2, 0.08 ** -2];
/** The average item's noise counts as this many times. */
const SCALE_WEIGHT = 5;
const LEAST_SCALE = 0.01;

/** `logSeconds` is NaN for the times to leave out. A few rounds of reweighted least squares keep pauses from counting. */
export function fitPace(basis: Basis, logSeconds: Float64Array): Pace {
  const { persons, items, responses } = basis.dataset;
  const { person, item } = responses;
  const ability = knownAbilities(basis);
  const filled = (count: number, value: number): Float64Array => new Float64Array(count).fill(value);
  const pace: Pace = {
    speed: filled(persons.length, 0),
    intensity: meansByKey(logSeconds, item, items.length).means,
    loading: filled(items.length, 1),
    lean: filled(items.length, 0),
    scale: filled(items.length, 1),
  };
  const { speed, intensity, loading, lean, scale } = pace;
  const errorAt = (row: number): number =>
    logSeconds[row] - pacedLogSeconds(pace, ability[person[row]], person[row], item[row]);
  const weightOf = (error: number, own: number): number => (FREEDOM + 1) / (FREEDOM * scale[own] ** 2 + error * error);

  const fitSpeeds = (): void => {
    const [sums, weights] = [filled(persons.length, 0), filled(persons.length, 0)];
    for (let row = 0; row < item.length; row++) {
      const error = errorAt(row);
      if (Number.isNaN(error)) continue;
      const weight = weightOf(error, item[row]) * loading[item[row]];
      sums[person[row]] -= weight * error;
      weights[person[row]] += weight * loading[item[row]];
    }
    sums.forEach((sum, at) => (speed[at] += sum / weights[at]));
  };
  const fitItems = (): void => {
    const [squares, counts] = [filled(items.length, 0), filled(items.length, 0)];
    const curvatures = items.map(() => diagonal(ITEM_PRIOR));
    const gradients = items.map((_, own) =>
      Float64Array.of(0, ITEM_PRIOR[1] * (1 - loading[own]), -ITEM_PRIOR[2] * lean[own]),
    );
    const inputs = Float64Array.of(1, 0, 0);
    // In the rows' own order: item by item, a large exam's rows are far apart in memory.
    for (let row = 0; row < item.length; row++) {
      const error = errorAt(row),
        own = item[row];
      if (Number.isNaN(error)) continue;
      const weight = weightOf(error, own),
        gradient = gradients[own],
        curvature = curvatures[own];
      inputs[1] = -speed[person[row]];
      inputs[2] = ability[person[row]];
      for (let first = 0; first < 3; first++) {
        gradient[first] += weight * inputs[first] * error;
        for (let at = 0; at < 3; at++) curvature[3 * first + at] += weight * inputs[first] * inputs[at];
      }
      squares[own] += weight * (scale[own] * error) ** 2;
      counts[own]++;
    }
    curvatures.forEach((curvature, own) =>
      timesVector(inverse(curvature), gradients[own]).forEach(
        (step, at) => ([intensity, loading, lean][at][own] += step),
      ),
    );
    const usual = squares.reduce((sum, value) => sum + value) / counts.reduce((sum, value) => sum + value);
    squares.forEach((sum, own) => {
      scale[own] = LEAST_SCALE + Math.sqrt((sum + SCALE_WEIGHT * usual) / (counts[own] + SCALE_WEIGHT));
    });
  };

  fitSpeeds();
  for (let round = 0; round < ROUNDS; round++) {
    fitItems();
    fitSpeeds();
  }
  return pace;
}

export function pacedLogSeconds(pace: Pace, ability: number, person: number, item: number): number {
  return pace.intensity[item] - pace.loading[item] * pace.speed[person] + pace.lean[item] * ability;
}

/** Average for a person with times alone. */
export function knownAbilities({ traits }: Basis): Float64Array {
  return traits.ability!.value.map((ability) => ability || 0);
}
