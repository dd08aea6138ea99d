import { cholesky, diagonal, inverse, timesTransposed, timesVector } from '../../numeric/linear-algebra';
import type { Random } from '../../numeric/random';

/** An item is four numbers: logit = a·θ + d, and ln t ~ Normal(λ − ζ, 1/φ²). */
export const [SLOPE, INTERCEPT, LOG_PRECISION, INTENSITY] = [0, 1, 2, 3];
export const ITEM_SIZE = 4;

/** The standard deviations of the 2PL's and LNRT's weak priors. */
const WEAK_SPREADS = [0.7, 3, 0.7, 3];
/** LNIRT's normal-inverse-Wishart prior: worth one item for the mean, and six with these spreads for the covariance. */
export const HYPERPRIOR = { weight: 1, freedom: ITEM_SIZE + 2, spreads: [0.5, 1, 0.3, 0.5] };

/** A four-variate normal distribution of items. */
export class ItemPrior {
  private readonly deviation = new Float64Array(ITEM_SIZE);

  constructor(
    readonly mean: ArrayLike<number>,
    readonly precision: Float64Array,
  ) {}

  /** The gradient of −ln density. */
  pull(items: Float64Array, item: number): number[] {
    return timesVector(this.precision, this.deviationOf(items, item));
  }

  /** −ln density, but for a constant. */
  energy(items: Float64Array, item: number): number {
    const deviation = this.deviationOf(items, item);
    let sum = 0;
    for (let row = 0; row < ITEM_SIZE; row++)
      for (let at = 0; at < ITEM_SIZE; at++)
        sum += deviation[row] * this.precision[ITEM_SIZE * row + at] * deviation[at];
    return sum / 2;
  }

  curvature(row: number, column = row): number {
    return this.precision[ITEM_SIZE * row + column];
  }

  private deviationOf(items: Float64Array, item: number): Float64Array {
    for (let at = 0; at < ITEM_SIZE; at++) this.deviation[at] = items[ITEM_SIZE * item + at] - this.mean[at];
    return this.deviation;
  }
}

export function typicalItem(meanLogSeconds = 0): number[] {
  return [1, 0, Math.LN2, meanLogSeconds];
}

export function weakPrior(centre: number[]): ItemPrior {
  return new ItemPrior(centre, diagonal(WEAK_SPREADS.map((spread) => spread ** -2)));
}

export function flatPrior(centre: number[]): ItemPrior {
  return new ItemPrior(centre, new Float64Array(ITEM_SIZE ** 2));
}

/** The normal-inverse-Wishart posterior of the items' mean and covariance. */
export class Hierarchy {
  readonly mean: number[];
  private readonly scale = diagonal(HYPERPRIOR.spreads.map((spread) => HYPERPRIOR.freedom * spread ** 2));
  private readonly count: number;

  constructor(centre: number[], items: Float64Array, observed: Int32Array) {
    const { weight } = HYPERPRIOR;
    this.count = observed.length;
    this.mean = centre.map(
      (value, at) =>
        observed.reduce((sum, item) => sum + items[ITEM_SIZE * item + at], weight * value) / (weight + this.count),
    );
    this.addScatter(centre, 0, weight);
    for (const item of observed) this.addScatter(items, ITEM_SIZE * item, 1);
  }

  /** The expected precision's inverse, for items that are known only up to these covariances. */
  covariance(uncertainties: Float64Array[]): Float64Array {
    return this.scale.map(
      (value, at) => uncertainties.reduce((sum, matrix) => sum + matrix[at], value) / (HYPERPRIOR.freedom + this.count),
    );
  }

  /** By Bartlett's decomposition of the Wishart distribution. */
  draw(random: Random): ItemPrior {
    const transposed = this.scale.map((_, index) => {
      const [row, column] = [Math.floor(index / ITEM_SIZE), index % ITEM_SIZE];
      if (row === column) return Math.sqrt(random.chiSquared(HYPERPRIOR.freedom + this.count - row));
      return column > row ? random.normal() : 0;
    });
    const factor = timesTransposed(cholesky(inverse(this.scale)), transposed);
    const precision = timesTransposed(factor, factor);
    const noise = this.mean.map(() => random.normal() / Math.sqrt(HYPERPRIOR.weight + this.count));
    const shift = timesVector(cholesky(inverse(precision)), noise);
    return new ItemPrior(
      this.mean.map((value, at) => value + shift[at]),
      precision,
    );
  }

  private addScatter(values: ArrayLike<number>, first: number, weight: number): void {
    for (let row = 0; row < ITEM_SIZE; row++)
      for (let at = 0; at < ITEM_SIZE; at++)
        this.scale[ITEM_SIZE * row + at] +=
          weight * (values[first + row] - this.mean[row]) * (values[first + at] - this.mean[at]);
  }
}
