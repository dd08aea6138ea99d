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

export function isKnown({ value, variance }: Evidence, item: number): boolean {
  return Number.isFinite(value[item]) && Number.isFinite(variance[item]);
}
