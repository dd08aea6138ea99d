// How times really fell around their predictions. Noisy persons and items mix guesses with pauses, so their residuals
// have another shape than steady ones', and a simulated time borrows from cells about as noisy as its own.
import type { Anchor } from '../../../models/plus/factors';
import { concatenate, groupBy, range, take } from '../../../numeric/arrays';
import { normalDeviate } from '../../../numeric/distributions';
import type { Random } from '../../../numeric/random';
import { quantiles } from '../../../numeric/summaries';

const MOST_STRATA = 8;
const TIMES_PER_STRATUM = 500;
/** Normal residuals that join the real ones, which matters in a very small class. */
const PRIOR_TIMES = 30;
const MOST_LEVERAGE = 0.75;
/** A simulated time is at most this many times, or this part of, its typical one. */
export const MOST_MULTIPLE = 30;
const MOST_DEPARTURE = Math.log(MOST_MULTIPLE);

export interface ResidualPool {
  /** The noise variances that divide the strata. */
  edges: number[];
  /** Sorted, so that the order of the rows plays no part. In standard deviations of the noise. */
  strata: Float64Array[];
}

/** `seconds` is NaN for a time that is not to be used. */
export function poolResiduals(anchor: Anchor, seconds: Float64Array, listed: Int32Array): ResidualPool {
  const rows = listed.filter((row) => seconds[row] > 0);
  const noise = new Float64Array(take(anchor.noise, rows));
  // The fit has seen each time, and followed it by the cell's leverage.
  const residuals = noise.map((variance, at) => {
    const row = rows[at];
    const left = variance - Math.min(anchor.doubt[row], MOST_LEVERAGE * variance);
    return (Math.log(seconds[row]) - anchor.logSeconds[row]) / Math.sqrt(left);
  });
  const count = Math.max(1, Math.min(MOST_STRATA, Math.floor(rows.length / TIMES_PER_STRATUM)));
  const shares = Array.from({ length: count - 1 }, (_, at) => (at + 1) / count);
  const edges = quantiles(noise, shares);
  const stratum = rows.map((_, at) => stratumOf(edges, noise[at]));
  const prior = Float64Array.from(range(PRIOR_TIMES), (at) => normalDeviate((at + 0.5) / PRIOR_TIMES));
  return {
    edges,
    strata: groupBy(range(rows.length), stratum, count).map((own) => concatenate([prior, take(residuals, own)]).sort()),
  };
}

/** A departure in ln seconds, for a cell with this noise variance. */
export function drawResidual({ edges, strata }: ResidualPool, noise: number, random: Random): number {
  const stratum = strata[stratumOf(edges, noise)];
  const residual = Math.sqrt(noise) * stratum[random.below(stratum.length)];
  return Math.max(-MOST_DEPARTURE, Math.min(MOST_DEPARTURE, residual));
}

function stratumOf(edges: number[], noise: number): number {
  let stratum = 0;
  while (noise > edges[stratum]) stratum++;
  return stratum;
}
