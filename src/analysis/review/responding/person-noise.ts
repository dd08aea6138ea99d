// Some honest people's times are steadier than others'. Their variances are taken to be scaled inverse χ².
import { fisherTail } from '../../../numeric/distributions';
import { mean, variance } from '../../../numeric/summaries';

/** A sum of squares, and its degrees of freedom. */
export interface Scatter {
  squares: number;
  freedom: number;
}

export interface NoisePrior {
  variance: number;
  freedom: number;
}

const LEAST_FREEDOM = 4;
/** As good as one variance for all. */
const MOST_FREEDOM = 1000;

export function scatterOf(values: Float64Array): Scatter {
  return { squares: variance(values) * values.length, freedom: values.length - 1 };
}

/** By the moments of ln variance, whose own variance on d degrees is close to 2/(d − 1), and whose bias is −1/d. */
export function learnNoisePrior(all: Scatter[]): NoisePrior {
  const known = all.filter(({ squares, freedom }) => freedom >= LEAST_FREEDOM && squares > 0);
  if (known.length < 2) return { variance: 1, freedom: LEAST_FREEDOM };
  const logarithms = Float64Array.from(known, ({ squares, freedom }) => Math.log(squares / freedom) + 1 / freedom);
  // One standard error is added, so that a small class is not taken to be more uniform than it is.
  const spread = variance(logarithms) * (1 + Math.sqrt(2 / known.length));
  const between = spread - mean(known.map(({ freedom }) => 2 / (freedom - 1)));
  const freedom = between > 0 ? Math.min(MOST_FREEDOM, 1 + 2 / between) : MOST_FREEDOM;
  return { variance: Math.exp(mean(logarithms) - 1 / freedom), freedom };
}

/** A person's own variance, drawn towards the cohort's. */
export function moderated({ squares, freedom }: Scatter, prior: NoisePrior): NoisePrior {
  const total = freedom + prior.freedom;
  return { variance: (squares + prior.freedom * prior.variance) / total, freedom: total };
}

/** The chance that one of this cohort is as uneven. NaN with too few times. */
export function unevenChance({ squares, freedom }: Scatter, prior: NoisePrior): number {
  return freedom >= LEAST_FREEDOM ? fisherTail(squares / freedom / prior.variance, freedom, prior.freedom) : NaN;
}
