import type { Heap } from '../../compute/heap';
import type { Address, Matrix } from '../../compute/kernels';
import { softplus } from '../../numeric/logistic';
import { LANES } from './cell-groups';
import { INTERCEPT, ITEM_SIZE, SLOPE } from './item-prior';
import type { Scores } from './observations';
import { LEAST_DISPERSION } from './partial-credit';
import type { PersonEvidence } from './time-evidence';

const REACH = 6;
/** The kernels take nodes in sixteens. */
const BLOCK = 16;

export interface Items {
  items: Float64Array;
  /** See `partial-credit.ts`. */
  dispersions: Float64Array;
}

/** The gradient of an item's expected log-likelihood in (a, d), and its information. */
export interface ItemDerivatives {
  gradient: [slope: number, intercept: number];
  information: [slope: number, cross: number, intercept: number];
}

/** Each person's posterior over evenly spaced abilities: the E step of marginal maximum likelihood. */
export class AbilityGrid {
  readonly nodes: Float64Array;
  /** P(correct), by item and node. */
  readonly chances: Float64Array;
  private readonly nodeAddress: Address;
  private readonly costs: Matrix;
  private readonly weights: Matrix;
  private readonly moments: Matrix;
  private readonly expectedCounts: Matrix;
  private readonly personCount: number;
  private readonly itemCount: number;

  constructor(
    private readonly heap: Heap,
    private readonly scores: Scores,
  ) {
    [this.personCount, this.itemCount] = [scores.byPerson.counts.length, scores.byItem.counts.length];
    // A longer test has narrower posteriors, and the nodes must stay about one standard deviation apart.
    const pairs = scores.byPerson.pairs();
    scores.partialness.forEach((partial, item) => (pairs[2 * item] = partial > 0 ? 1 / LEAST_DISPERSION : 1));
    const longest = scores.byPerson.sums().reduce((most, sum) => Math.max(most, sum));
    const spacing = Math.min(0.25, 1.4 / Math.sqrt(1 + 0.35 * longest));
    const size = BLOCK * Math.ceil((2 * REACH) / spacing / BLOCK);
    this.nodes = Float64Array.from({ length: size }, (_, node) => Math.fround(REACH * ((2 * node) / (size - 1) - 1)));
    this.chances = new Float64Array(this.itemCount * size);
    this.costs = heap.matrix(this.itemCount + 1, size);
    this.weights = heap.matrix(this.personCount + 1, size);
    this.moments = heap.matrix(this.personCount, LANES);
    this.expectedCounts = heap.matrix(this.itemCount, size);
    this.nodeAddress = heap.allocate(size);
    heap.floats(this.nodeAddress, size).set(this.nodes);
  }

  /** Writes each person's posterior mean and variance. Returns the 2PL's log-likelihood, if there are no times and no partial credit. */
  update(
    { items, dispersions }: Items,
    evidence: PersonEvidence,
    means: Float64Array,
    variances: Float64Array,
  ): number {
    const { byPerson } = this.scores;
    let logLikelihood = this.tabulate(items, dispersions);
    const sums = byPerson.sums();
    const moments = this.heap.contents(this.moments, this.personCount);
    for (let person = 0; person < this.personCount; person++) {
      moments[LANES * person] = evidence.linear[person] + sums[LANES * person + 2] - sums[LANES * person + 1];
      moments[LANES * person + 1] = evidence.precision[person];
    }
    byPerson.sumRows(this.weights, this.costs);
    this.heap.kernels.normalisePosteriors(this.weights, this.moments, this.nodeAddress, this.personCount);
    const logStep = Math.log((2 * REACH) / (this.nodes.length - 1) / Math.sqrt(2 * Math.PI));
    for (let person = 0; person < this.personCount; person++) {
      means[person] = moments[LANES * person];
      variances[person] = moments[LANES * person + 1];
      logLikelihood += moments[LANES * person + 2] + logStep;
    }
    return logLikelihood;
  }

  /** By person and node. */
  posteriors(): Float32Array {
    return this.heap.contents(this.weights, this.personCount);
  }

  /** At the items and posterior `means` of the last update. */
  derivatives(means: Float64Array, dispersions: Float64Array): ItemDerivatives[] {
    const { nodes, chances } = this;
    const { byItem } = this.scores;
    const pairs = byItem.pairs();
    for (let person = 0; person < this.personCount; person++) pairs[2 * person] = means[person];
    const sums = byItem.sums();
    byItem.sumRows(this.expectedCounts, this.weights);
    const counts = this.heap.contents(this.expectedCounts, this.itemCount);
    return Array.from(byItem.totals, (total, item) => {
      let right = 0,
        rightFirst = 0,
        spread = 0,
        spreadFirst = 0,
        spreadSecond = 0;
      for (let node = 0, at = item * nodes.length; node < nodes.length; node++, at++) {
        const expected = counts[at] * chances[at];
        const variance = expected * (1 - chances[at]);
        right += expected;
        rightFirst += expected * nodes[node];
        spread += variance;
        spreadFirst += variance * nodes[node];
        spreadSecond += variance * nodes[node] * nodes[node];
      }
      const weight = 1 / dispersions[item];
      return {
        gradient: [weight * (sums[LANES * item + 2] - rightFirst), weight * (total - right)],
        information: [weight * spreadSecond, weight * spreadFirst, weight * spread],
      };
    });
  }

  /**
   * An item's cost at θ is ln(1 + e^(aθ + d)) less its tangent at zero, so that single-precision sums stay small.
   * Returns the log-likelihood that everyone would have at θ = 0.
   */
  private tabulate(items: Float64Array, dispersions: Float64Array): number {
    const { nodes, chances, scores } = this;
    const costs = this.heap.contents(this.costs, this.itemCount);
    const pairs = scores.byPerson.pairs();
    let atZero = 0;
    for (let item = 0; item < this.itemCount; item++) {
      const slope = items[ITEM_SIZE * item + SLOPE];
      const intercept = items[ITEM_SIZE * item + INTERCEPT];
      const height = softplus(intercept);
      const tangent = slope * Math.exp(intercept - height);
      for (let node = 0, at = item * nodes.length; node < nodes.length; node++, at++) {
        const logit = slope * nodes[node] + intercept;
        const cost = softplus(logit);
        chances[at] = Math.exp(logit - cost);
        costs[at] = (cost - height - tangent * nodes[node]) / dispersions[item];
      }
      pairs[2 * item] = slope / dispersions[item];
      pairs[2 * item + 1] = tangent / dispersions[item];
      atZero += scores.byItem.totals[item] * intercept - scores.byItem.counts[item] * height;
    }
    return atZero;
  }
}
