// Between the factor model and `../questions`: an item's responses give evidence of its intercepts, and its text a prior.
import type { Dataset } from '../../dataset/dataset';
import { totalsByKey } from '../../numeric/summaries';
import type { Evidence, ItemEvidence } from '../questions/evidence';
import type { Basis, TextPrior } from '../questions/text-prior';
import { ROW, SIZE, unpackBelief } from './belief-rows';
import type { Factors, Loadings, Outcome } from './factors';
import type { InterceptPriors } from './item-side';

/** A smaller variance is lost in the rounding of a single-precision second moment. */
const LEAST_VARIANCE = 1e-5;

export interface TextPriors {
  intercepts: Partial<Record<Outcome, InterceptPriors>>;
  basis: Partial<Record<Outcome, Basis>>;
}

/** As the whole cohort would have answered each item, whoever did. `factors` were fitted without text. */
export function itemEvidence({ scores, times }: Factors, { items, responses }: Dataset): ItemEvidence {
  const counts = (values: Float64Array): Int32Array => totalsByKey(values, responses.item, items.length).counts;
  const flattening = flatteningOf(scores);
  const onLogits = interceptEvidence(scores, counts(responses.correct));
  const logit = {
    value: onLogits.value.map((value, item) => value * flattening[item]),
    variance: onLogits.variance.map((variance, item) => variance * flattening[item] ** 2),
  };
  if (!times) {
    const unknown = new Float64Array(items.length).fill(NaN);
    return { logit, logSeconds: { value: unknown, variance: unknown }, logMeanExcess: 0 };
  }
  const { origin } = times.noise;
  const { value, variance } = interceptEvidence(times, counts(responses.seconds));
  const { sums, counts: timed } = totalsByKey(responses.seconds, responses.item, items.length);
  const observed = sums.reduce((total, sum) => total + sum);
  const typical = timed.reduce((total, count, item) => total + count * Math.exp(origin + times.rows[ROW * item]), 0);
  return {
    logit,
    logSeconds: { value: value.map((intercept) => origin + intercept), variance },
    logMeanExcess: Math.log(observed / typical),
  };
}

/** An outcome that text says nothing of keeps the items' common prior. */
export function textPriors(factors: Factors, dataset: Dataset, text: TextPrior): TextPriors {
  const evidence = itemEvidence(factors, dataset);
  const priors: TextPriors = { intercepts: {}, basis: {} };
  const learn = (outcome: Outcome, known: Evidence, origin: number, scale: (item: number) => number): void => {
    const { mean, variance, basis } = text.believe(known);
    priors.basis[outcome] = basis;
    if (basis === 'mean') return;
    priors.intercepts[outcome] = {
      mean: mean.map((value, item) => (value - origin) / scale(item)),
      variance: variance.map((value, item) => value / scale(item) ** 2),
    };
  };
  const flattening = flatteningOf(factors.scores);
  learn('scores', evidence.logit, 0, (item) => flattening[item]);
  if (factors.times) learn('times', evidence.logSeconds, factors.times.noise.origin, () => 1);
  return priors;
}

/** The belief with the prior divided out. */
function interceptEvidence({ rows, prior }: Loadings, counts: Int32Array): Evidence {
  const evidence = { value: new Float64Array(counts.length).fill(NaN), variance: new Float64Array(counts.length) };
  counts.forEach((count, item) => {
    const { mean, covariance } = unpackBelief(rows, item);
    const variance = Math.max(covariance[0], LEAST_VARIANCE);
    const precision = 1 / variance - 1 / prior.covariance[0];
    evidence.variance[item] = count > 0 && precision > 0 ? 1 / precision : NaN;
    evidence.value[item] = evidence.variance[item] * (mean[0] / variance - prior.mean[0] / prior.covariance[0]);
  });
  return evidence;
}

/** The logit of a cohort's share correct over the average person's logit, by the logistic's likeness to a probit. */
function flatteningOf({ rows }: Loadings): Float64Array {
  return new Float64Array(rows.length / ROW).map((_, item) => {
    const { mean, covariance } = unpackBelief(rows, item);
    const spread = mean.reduce((sum, value, at) => (at ? sum + value ** 2 + covariance[(SIZE + 1) * at] : 0), 0);
    return 1 / Math.sqrt(1 + (Math.PI * spread) / 8);
  });
}
