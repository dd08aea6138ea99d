// From the totals of n persons to the distribution of one more person's. That person is as likely to fall in any of the
// n + 1 gaps, whatever the distribution's shape, so the k-th total is the k/(n + 1) quantile.
import { concatenate } from '../../../numeric/arrays';
import { normalDeviate, normalTail } from '../../../numeric/distributions';
import { quantiles } from '../../../numeric/summaries';

const SHARES = 1000;
/** The curve of ln seconds against normal scores is held at these steps, out to each side. */
const STEP = 0.04;
const STEPS = 150;
/** The smoothing reaches at most this many steps, which keeps it on the curve. */
const MOST_REACH = 60;
/** In normal scores, over the cube root of the cohort's size. Smoothing along ranks keeps a ceiling sharp. */
const BANDWIDTH = 1.5;
/** The slope beyond the last person is that of this many normal scores before them. */
const TAIL_RUN = 1.5;
/** The spread of ln seconds that is assumed of a cohort of one. */
const USUAL_SPREAD = 0.3;

/** `byPerson` has as many draws for each person. */
export function newcomerTotals(byPerson: Float64Array[]): Float64Array {
  const count = byPerson.length;
  const logarithms = concatenate(byPerson).map((total) => Math.log(total));
  const edge = normalDeviate(1 / (count + 1));
  const run = Math.min(TAIL_RUN, 2 * edge);
  const scores = Array.from({ length: 2 * STEPS + 1 }, (_, at) => STEP * (at - STEPS));
  const shareAt = (score: number): number => {
    const rank = normalTail(-Math.max(-edge, Math.min(edge, score))) * (count + 1);
    // The middle of that person's draws, as `quantiles` counts places.
    const share = ((rank - 0.5) * byPerson[0].length - 0.5) / Math.max(1, logarithms.length - 1);
    return Math.max(0, Math.min(1, share));
  };
  const [lowest, low, high, highest, ...inner] = quantiles(
    logarithms,
    [-edge, run - edge, edge - run, edge, ...scores].map(shareAt),
  );
  const slope = (rise: number): number => (count > 1 ? rise / run : USUAL_SPREAD);
  const curve = scores.map(
    (score, at) =>
      inner[at] + Math.max(0, score - edge) * slope(highest - high) + Math.min(0, score + edge) * slope(low - lowest),
  );
  const width = BANDWIDTH / Math.cbrt(count) / STEP;
  const reach = Math.min(MOST_REACH, Math.ceil(3 * width));
  const kernel = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-(((at - reach) / width) ** 2) / 2));
  const weight = kernel.reduce((sum, value) => sum + value);
  const smoothAt = (step: number): number =>
    kernel.reduce((sum, value, at) => sum + value * curve[step - reach + at], 0) / weight;
  return new Float64Array(SHARES)
    .map((_, at) => {
      const place = STEPS + normalDeviate(1 - (at + 0.5) / SHARES) / STEP;
      const [step, beyond] = [Math.floor(place), place % 1];
      return Math.exp((1 - beyond) * smoothAt(step) + beyond * smoothAt(step + 1)) || 0;
    })
    .sort();
}
