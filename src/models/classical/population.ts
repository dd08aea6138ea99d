import type { Random } from '../../numeric/random';

/** Ability is standard normal, and speed given ability is Normal(slope · θ, variance). */
export interface Population {
  slope: number;
  variance: number;
}

/** Sums over the persons. */
export interface PersonMoments {
  count: number;
  abilitySquares: number;
  products: number;
  speedSquares: number;
}

/** What an inverse-Wishart prior leaves once ability's scale is fixed: a normal-inverse-gamma. */
const PRIOR = { weight: 1, freedom: 2, squares: 0.1 };
const NO_PRIOR = { weight: 0, freedom: 0, squares: 1e-8 };

export function estimatePopulation(moments: PersonMoments, priors: boolean): Population {
  const { slope, squares, freedom } = regress(moments, priors ? PRIOR : NO_PRIOR);
  return { slope, variance: squares / freedom };
}

export function drawPopulation(moments: PersonMoments, random: Random): Population {
  const { slope, weight, squares, freedom } = regress(moments, PRIOR);
  const variance = squares / random.chiSquared(freedom);
  return { slope: slope + Math.sqrt(variance / weight) * random.normal(), variance };
}

export function speedSpread({ slope, variance }: Population): number {
  return Math.sqrt(slope ** 2 + variance);
}

function regress({ count, abilitySquares, products, speedSquares }: PersonMoments, prior: typeof PRIOR) {
  const weight = abilitySquares + prior.weight;
  const slope = products / weight;
  return { slope, weight, squares: prior.squares + speedSquares - slope * products, freedom: count + prior.freedom };
}
