// Two ways to stand apart from the cohort. Honest people do both, so they order the list and never flag.
import { ROW, SIZE } from '../../../models/plus/belief-rows';
import { diagonal, inverse, timesVector } from '../../../numeric/linear-algebra';
import { quantiles } from '../../../numeric/summaries';
import { bulkOf } from './calibration';
import type { Conduct } from './conduct';

/** A factor's prior variance is one. Those that the exam does not need have far less than this, and so do not count. */
const RIDGE = 0.05;
/** The farthest are left out of a second estimate, or a group of them would hide itself by widening the spread. */
const KEPT = 0.9;
const MOST_IDLE = 0.25;
const LEAST_SPREAD = 0.02;

/** A deviate for each person: speed, less what goes with their ability in this cohort. */
export function speedForAbility(conduct: Conduct): Float64Array {
  const ability = conduct.basis.traits.ability!.value;
  const speed = ability.map((_, person) =>
    conduct.times && worked(conduct, person) ? conduct.times.pace.speed[person] : NaN,
  );
  const points = Array.from(ability, (own, person) => [own, speed[person]]);
  const { centre, covariance } = cloudOf(points, [1e-6, 1e-6]);
  const slope = covariance[1] / covariance[0];
  return standardised(speed.map((own, person) => own - slope * (ability[person] - centre[0])));
}

/** A deviate for each person: their distance from the cohort in the default model's factors, at their ability and speed. */
export function placeInCohort(conduct: Conduct): Float64Array {
  const { factors, traits } = conduct.basis;
  const levels = (traits.speed ? [traits.abilityWithTime!, traits.speed] : [traits.ability!]).map(({ value }) => value);
  const points = Array.from(levels[0], (_, person) => [
    ...levels.map((values) => (worked(conduct, person) ? values[person] : NaN)),
    ...factors.persons.subarray(ROW * person + 1, ROW * person + SIZE),
  ]);
  const cloud = cloudOf(points, [...levels.map(() => 1e-6), ...Array<number>(SIZE - 1).fill(RIDGE)]);
  const [all, general] = [points[0].length, levels.length].map((size) => squaredDistances(points, cloud, size));
  // A cube root makes a χ² nearly normal.
  return standardised(all.map((distance, person) => Math.cbrt(distance - general[person])));
}

/** Someone with many idle responses is quick and unusual for that plain reason. */
function worked({ basis: { byPerson }, idle }: Conduct, person: number): boolean {
  return byPerson[person].filter((row) => idle[row]).length <= MOST_IDLE * byPerson[person].length;
}

function standardised(values: Float64Array): Float64Array {
  const { centre, spread } = bulkOf(values, LEAST_SPREAD);
  return values.map((value) => (value - centre) / spread);
}

interface Cloud {
  centre: number[];
  covariance: Float64Array;
}

function cloudOf(points: number[][], ridge: number[]): Cloud {
  const size = ridge.length;
  const measure = (kept: number[][]): Cloud => {
    const centre = ridge.map((_, at) => kept.reduce((sum, point) => sum + point[at], 0) / kept.length);
    const covariance = diagonal(ridge);
    for (const point of kept)
      for (let row = 0; row < size; row++)
        for (let at = 0; at < size; at++)
          covariance[size * row + at] += ((point[row] - centre[row]) * (point[at] - centre[at])) / kept.length;
    return { centre, covariance };
  };
  const whole = points.filter((point) => !point.some(Number.isNaN));
  const distances = squaredDistances(whole, measure(whole), size);
  const [farthest] = quantiles(distances, [KEPT]);
  return measure(whole.filter((_, at) => distances[at] <= farthest));
}

/** Mahalanobis's, in the first `size` coordinates. */
function squaredDistances(points: number[][], { centre, covariance }: Cloud, size: number): Float64Array {
  const precision = inverse(covariance.filter((_, at) => at % centre.length < size && at < size * centre.length));
  return Float64Array.from(points, (point) => {
    const offset = point.slice(0, size).map((value, at) => value - centre[at]);
    return timesVector(precision, offset).reduce((sum, value, at) => sum + value * offset[at], 0);
  });
}
