import { take } from '../../numeric/arrays';
import { median, NORMAL_95TH, variance } from '../../numeric/summaries';
import { isKnown, type Evidence, type ItemEvidence } from './evidence';
import { pauseExcess, type Figures } from './figures';
import type { Estimate } from './results';
import { levelShift, multiply, shareInterval, shareMoments, type Normal } from './share';
import type { Belief } from './text-prior';

/** A larger group's sampling error is too small to matter. */
const LARGEST_GROUP = 1000;

/** The share correct, or the time: what was seen of it, and how a belief becomes a forecast. */
export interface Outcome {
  evidence: Evidence;
  /** The items whose figures a forecast is checked against. */
  measured: Int32Array;
  /** The answers that they usually have. Intervals are for the figure that so many people will give. */
  group: number;
  /** What an estimate's `expected` forecasts, and its `scored`. */
  observed: { expected: Float64Array; scored: Float64Array };
  /** `evidence` is what the belief came from. An item's own part of it is blended in. */
  estimator(belief: Belief, evidence: Evidence): (item: number) => Estimate;
}

/** `established` are the items that are neither new nor pilots. */
export function shareOutcome({ logit }: ItemEvidence, figures: Figures, established: Int32Array): Outcome {
  const seen = seenOf(logit, figures.scored, established);
  return {
    ...seen,
    observed: { expected: figures.shareCorrect, scored: figures.shareCorrect },
    estimator(belief, evidence) {
      const pairs = Array.from(belief.mean, (_, item) => normals(belief, evidence, item));
      const shift = levelShift(pairs.filter((pair): pair is [Normal, Normal] => pair[1] !== null));
      return (item) => {
        const [{ mean, variance }, own] = pairs[item];
        const share = shareMoments({ mean: mean + shift, variance }, own);
        const [low, high] = shareInterval(share, seen.group);
        return { expected: share.mean, low, high, scored: share.mean };
      };
    },
  };
}

export function timeOutcome(
  { logSeconds, logMeanExcess }: ItemEvidence,
  figures: Figures,
  established: Int32Array,
): Outcome {
  const seen = seenOf(logSeconds, figures.timed, established);
  // A few long pauses move an item's mean time, and hardly its mean ln time.
  const pauses = variance(take(pauseExcess(figures), seen.measured));
  const sampling = median(take(logSeconds.variance, seen.measured));
  return {
    ...seen,
    observed: { expected: figures.meanSeconds, scored: figures.logSeconds },
    estimator: (belief, evidence) => (item) => {
      const { mean, variance } = multiply(...normals(belief, evidence, item));
      const centre = mean + logMeanExcess;
      const margin = NORMAL_95TH * Math.sqrt(variance + pauses + sampling);
      const [expected, low, high] = [variance / 2, -margin, margin].map((offset) => Math.exp(centre + offset));
      return { expected, low, high, scored: mean };
    },
  };
}

function seenOf(
  evidence: Evidence,
  answers: Int32Array,
  established: Int32Array,
): Omit<Outcome, 'observed' | 'estimator'> {
  const measured = established.filter((item) => isKnown(evidence, item));
  const usual = Math.round(median(Float64Array.from(take(answers, measured))));
  return { evidence, measured, group: Math.min(LARGEST_GROUP, usual) };
}

function normals(belief: Belief, evidence: Evidence, item: number): [belief: Normal, own: Normal | null] {
  return [
    { mean: belief.mean[item], variance: belief.variance[item] },
    isKnown(evidence, item) ? { mean: evidence.value[item], variance: evidence.variance[item] } : null,
  ];
}
