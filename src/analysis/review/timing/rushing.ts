// Persons whose last answers were much faster, and less often right, than their earlier ones predict.
import { take } from '../../../numeric/arrays';
import { falseDiscoveryRates, studentTail } from '../../../numeric/distributions';
import { mean, median, variance } from '../../../numeric/summaries';
import type { Departures } from './departures';
import type { TestOrder } from './order';

const FEWEST = { before: 5, after: 2 };
/** The last answers took at most this part of the time that the person's pace predicts: by mean, and by median. */
const MOST_PART = { mean: 0.5, median: 0.67 };
const FALSE_DISCOVERIES = 0.05;
/** A person's noise is steadied by this many answers at the cohort's. */
const PRIOR_ANSWERS = 8;

/** By person: the rows that they rushed, which end their test. */
export function findRushing({ answered }: TestOrder, { time, score }: Departures): Int32Array[] {
  const timed = answered.map((rows) => rows.filter((row) => !Number.isNaN(time[row])));
  const noise = median(
    Float64Array.from(timed, (rows) => variance(take(time, rows.subarray(0, rows.length / 2))) || NaN),
  );
  const changes = timed.map((rows) => findChange(take(time, rows), noise));
  const rates = falseDiscoveryRates(Float64Array.from(changes, ({ chance }) => chance));
  return timed.map((rows, person) => {
    const [before, after] = [rows.subarray(0, changes[person].at), rows.subarray(changes[person].at)];
    const rushed = rates[person] <= FALSE_DISCOVERIES && mean(take(score, after)) < mean(take(score, before));
    return rushed ? after : new Int32Array();
  });
}

/** The point in the second half after which the times fall most clearly, and the chance of so clear a fall. */
function findChange(times: Float64Array, noise: number): { at: number; chance: number } {
  const count = times.length;
  const first = Math.max(FEWEST.before, Math.floor(count / 2));
  if (count - first < FEWEST.after) return { at: count, chance: NaN };
  let best = { at: count, fall: 0, clarity: 0 };
  let [sum, after] = [0, 0];
  for (const time of times) sum += time;
  for (let at = count - 1; at >= first; at--) {
    after += times[at];
    const fall = (sum - after) / at - after / (count - at);
    const clarity = fall * Math.sqrt((at * (count - at)) / count);
    if (count - at >= FEWEST.after && clarity > best.clarity) best = { at, fall, clarity };
  }
  const { at, fall, clarity } = best;
  if (Math.exp(-fall) > MOST_PART.mean) return { at, chance: 1 };
  const before = times.subarray(0, at);
  if (Math.exp(median(times.subarray(at)) - median(before)) > MOST_PART.median) return { at, chance: 1 };
  const freedom = at - 1 + PRIOR_ANSWERS;
  const spread = Math.sqrt((at * variance(before) + PRIOR_ANSWERS * noise) / freedom);
  // Neighbouring points make nearly the same test, so there are about as many tests as doublings of the last part.
  return { at, chance: Math.min(1, Math.log2(count) * studentTail(clarity / spread, freedom)) };
}
