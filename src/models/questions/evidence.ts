import { logit } from '../../numeric/logistic';

/** Of ln seconds among the people who answer one item, for a bank that gives only their mean. */
export const USUAL_TIME_VARIANCE = 0.25;

/** By item: a noisy measurement and its sampling variance. A value of NaN means that nothing is known. */
export interface Evidence {
  value: Float64Array;
  variance: Float64Array;
}

export interface ItemEvidence {
  /** The logit of the cohort's share correct. */
  logit: Evidence;
  /** The cohort's mean ln seconds; for a bank, the ln of its mean seconds. */
  logSeconds: Evidence;
  /** Added to `logSeconds`, it gives the ln of mean seconds. Zero for a bank. */
  logMeanExcess: number;
}

/** The empirical logit: half an answer is added to each side, so that a share of 0 or 1 is finite. */
export function logitEvidence(shares: Float64Array, answers: Int32Array): Evidence {
  const smoothed = shares.map((share, item) => (share * answers[item] + 0.5) / (answers[item] + 1));
  return {
    value: smoothed.map(logit),
    variance: smoothed.map((share, item) => 1 / ((answers[item] + 1) * share * (1 - share))),
  };
}

export function isKnown({ value, variance }: Evidence, item: number): boolean {
  return Number.isFinite(value[item]) && Number.isFinite(variance[item]);
}
