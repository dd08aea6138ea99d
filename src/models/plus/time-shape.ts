// Times are not lognormal: they have long pauses and quick guesses. So the interval and the mean come from how
// held-out times really fell around their predictions.
import { NORMAL_95TH } from '../../numeric/summaries';
import type { Prediction } from '../model';
import type { Anchor } from './factors';

/** The lognormal's shape counts as this many times, which matters in a very small class. */
const PRIOR_TIMES = 30;

export interface TimeShape {
  /** The 5th and 95th percentiles of ln seconds, in predicted standard deviations. */
  low: number;
  high: number;
  /** Mean seconds over `roughMean`. */
  smearing: number;
}

export function learnTimeShape(heldOut: Anchor, logSeconds: Float64Array): TimeShape {
  const deviations = new Float32Array(logSeconds.length);
  // One tab left open overnight would otherwise multiply a class's every expected time. As in truncated importance
  // sampling, the cap grows with the number of times, so that a large exam keeps its real pauses.
  const mostMultiple = Math.sqrt(logSeconds.reduce((timed, value) => timed + Number(!Number.isNaN(value)), 0));
  let [count, observed, expected] = [0, 0, 0];
  for (let cell = 0; cell < logSeconds.length; cell++) {
    const [error, variance] = [logSeconds[cell] - heldOut.logSeconds[cell], heldOut.noise[cell] + heldOut.doubt[cell]];
    if (Number.isNaN(error)) continue;
    deviations[count++] = error / Math.sqrt(variance);
    const rough = roughMean(heldOut, cell);
    observed += Math.min(Math.exp(logSeconds[cell]), mostMultiple * rough);
    expected += rough;
  }
  const sorted = deviations.subarray(0, count).sort();
  const tail = Math.max(0, Math.floor(0.05 * (count + 1)) - 1);
  const blend = (found: number, lognormal: number): number =>
    count ? (count * found + PRIOR_TIMES * lognormal) / (count + PRIOR_TIMES) : lognormal;
  return {
    low: blend(sorted[tail], -NORMAL_95TH),
    high: blend(sorted[count - 1 - tail], NORMAL_95TH),
    smearing: blend(observed / expected, 1),
  };
}

export function toPrediction(anchor: Anchor, shape: TimeShape | null): Prediction {
  const { logit, logSeconds, noise, doubt } = anchor;
  if (!shape) return { logit, logSeconds, seconds: logSeconds.slice() };
  const at = (deviations: number): Float32Array =>
    logSeconds.map((centre, cell) => Math.exp(centre + deviations * Math.sqrt(noise[cell] + doubt[cell])));
  return {
    logit,
    logSeconds,
    seconds: logSeconds.map((_, cell) => shape.smearing * roughMean(anchor, cell)),
    secondsLow: at(shape.low),
    secondsHigh: at(shape.high),
  };
}

/**
 * A lognormal's mean adds half its variance. But a wide spread comes from mixing guesses with ordinary times, not
 * from times a hundred times as long, so the addition levels off.
 */
function roughMean({ logSeconds, noise, doubt }: Anchor, cell: number): number {
  return Math.exp(logSeconds[cell] + (doubt[cell] + Math.tanh(noise[cell])) / 2);
}
