// Curves for an item of which only the share correct is known, and that not exactly.
import { whereReaches } from '../../numeric/bisection';
import { scoresOfRanks } from '../../numeric/distributions';
import { logit } from '../../numeric/logistic';
import { NORMAL_95TH } from '../../numeric/summaries';
import type { Estimate } from '../../models/questions/results';
import { chanceAt, overCohort, type Curves } from './curves';

const SCORES = [...scoresOfRanks(5)];
const FURTHEST_LOGIT = 12;
/** An interval's end at none or all would have no logit. */
const LEAST_SHARE = 0.005;

/** `doubt` is the standard deviation of the share's logit. The item's slope is as likely to be any of `slopes`. */
export function curvesFor(share: number, doubt: number, slopes: number[]): Curves {
  const around = (centre: number): Curves => ({
    // A steeper curve needs a larger intercept for the same share.
    lines: slopes.flatMap((slope) =>
      SCORES.map((score) => ({
        slope,
        intercept: (centre + doubt * score) * Math.sqrt(1 + (Math.PI * slope ** 2) / 8),
      })),
    ),
    dispersion: 1,
  });
  const shareOf = (curves: Curves): number => overCohort((ability) => chanceAt(curves, ability));
  return around(whereReaches((centre) => shareOf(around(centre)), share, FURTHEST_LOGIT));
}

export function shareDoubt({ low, high }: Estimate): number {
  const [from, to] = [low, high].map((share) => logit(Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, share))));
  return (to - from) / (2 * NORMAL_95TH);
}

/** The standard deviation of ln seconds. */
export function timeDoubt({ low, high }: Estimate): number {
  return Math.log(high / low) / (2 * NORMAL_95TH);
}
