// The deterministic fit of all three models: EM, with ability on a grid and speed integrated in closed form.
import { concatenate } from '../../numeric/arrays';
import { findFixedPoint } from '../../numeric/fixed-point';
import { cholesky, inverse, timesTransposed, timesVector } from '../../numeric/linear-algebra';
import { logit } from '../../numeric/logistic';
import { AbilityGrid, type ItemDerivatives, type Items } from './ability-grid';
import {
  flatPrior,
  Hierarchy,
  INTENSITY,
  INTERCEPT,
  ITEM_SIZE,
  ItemPrior,
  LOG_PRECISION,
  SLOPE,
  typicalItem,
  weakPrior,
} from './item-prior';
import type { Observations } from './observations';
import { boundDispersion, estimateDispersion } from './partial-credit';
import { estimatePopulation, type Population } from './population';
import { itemEvidence, PersonEvidence, type ItemEvidence } from './time-evidence';

const LIMITS = { tolerance: 2e-5, mostSteps: 600 };
/** Added to Newton's curvature. It moves no solution, and steadies an item about which nothing is known. */
const DAMPING = 0.01;

export interface Point extends Items {
  population: Population;
  prior: ItemPrior;
}

/** After `run`, the fields describe the solution. */
export class FastFit {
  readonly abilities: Float64Array;
  readonly abilityVariances: Float64Array;
  readonly speeds: Float64Array;
  readonly speedVariances: Float64Array;
  readonly grid: AbilityGrid | null;
  readonly centre: number[];
  /** LNIRT learns the items' distribution. The 2PL and LNRT keep theirs fixed. */
  readonly hierarchical: boolean;
  point: Point;
  derivatives: ItemDerivatives[] = [];
  /** Of each observed item, were the persons known. */
  covariances: Float64Array[] = [];
  logLikelihood = NaN;
  private readonly evidence: PersonEvidence;

  constructor(
    readonly observations: Observations,
    private readonly priors: boolean,
  ) {
    const { dataset, heap, scores, times } = observations;
    const zeros = (): Float64Array => new Float64Array(dataset.persons.length);
    [this.abilities, this.speeds, this.speedVariances] = [zeros(), zeros(), zeros()];
    this.abilityVariances = zeros().fill(1);
    this.evidence = new PersonEvidence(dataset.persons.length);
    this.grid = scores && new AbilityGrid(heap, scores);
    this.centre = typicalItem(times?.overallMean);
    this.hierarchical = !!scores && !!times;
    const prior = (priors ? weakPrior : flatPrior)(this.centre);
    // To start with, all of an item's variance is taken for noise.
    const dispersions = Float64Array.from(dataset.items, (_, item) => {
      if (!scores?.partialness[item]) return 1;
      const [total, count] = [scores.byItem.totals[item], scores.byItem.counts[item]];
      return estimateDispersion(scores.partialness[item], total * (1 - total / count));
    });
    this.point = { items: this.startingItems(), dispersions, population: { slope: 0, variance: 0.1 }, prior };
  }

  run(onStep?: (steps: number) => void): { steps: number; converged: boolean } {
    const map = (packed: Float64Array, step: number): Float64Array => {
      onStep?.(step);
      this.point = this.unpack(packed);
      this.expect();
      return this.pack(this.maximise());
    };
    return findFixedPoint(map, this.pack(this.point), LIMITS);
  }

  private startingItems(): Float64Array {
    const { dataset, scores, times, items: observed } = this.observations;
    const items = Float64Array.from(dataset.items.flatMap(() => this.centre));
    for (const item of observed) {
      const first = ITEM_SIZE * item;
      // At slope 1, averaging over abilities flattens the logit by about this much.
      if (scores)
        items[first + INTERCEPT] = 1.18 * logit((scores.byItem.totals[item] + 0.5) / (scores.byItem.counts[item] + 1));
      if (!times) continue;
      items[first + INTENSITY] = times.means[item];
      items[first + LOG_PRECISION] = Math.log((times.byItem.counts[item] + 1) / (times.squares[item] + 0.25)) / 2;
    }
    return items;
  }

  private expect(): void {
    const { evidence, abilities, abilityVariances, point } = this;
    const { times } = this.observations;
    if (times) evidence.update(times, point.items, point.population);
    if (this.grid) {
      this.logLikelihood = this.grid.update(point, evidence, abilities, abilityVariances);
      this.derivatives = this.grid.derivatives(abilities, point.dispersions);
    }
    for (let person = 0; times && person < abilities.length; person++) {
      const slope = evidence.speedSlope[person];
      this.speeds[person] = evidence.speedBase[person] + slope * abilities[person];
      this.speedVariances[person] = evidence.speedVariance[person] + slope * slope * abilityVariances[person];
    }
  }

  private maximise(): Point {
    const { scores, times, items: observed } = this.observations;
    const items = this.point.items.slice();
    const dispersions = this.point.dispersions.map((old, item) =>
      scores ? estimateDispersion(scores.partialness[item], old * this.derivatives[item].information[2]) : 1,
    );
    const timesOf = times && itemEvidence(times, this.speeds, this.speedVariances);
    this.covariances = Array.from(observed, (item) => this.stepItem(items, item, timesOf?.(item)));
    const population = this.standardise(items);
    if (!this.hierarchical) return { items, dispersions, population, prior: this.point.prior };
    const hierarchy = new Hierarchy(this.centre, items, observed);
    return {
      items,
      dispersions,
      population,
      prior: new ItemPrior(hierarchy.mean, inverse(hierarchy.covariance(this.covariances))),
    };
  }

  /** One bounded Newton step. Returns the inverse of its curvature. */
  private stepItem(items: Float64Array, item: number, timing?: ItemEvidence): Float64Array {
    const { prior } = this.point;
    const first = ITEM_SIZE * item;
    const gradient = prior.pull(items, item).map((pull) => -pull);
    const curvature = prior.precision.slice();
    const add = (at: number, slope: number, information: number): void => {
      gradient[at] += slope;
      curvature[(ITEM_SIZE + 1) * at] += information + DAMPING;
    };
    const {
      gradient: [bySlope, byIntercept],
      information,
    } = this.derivatives[item] ?? { gradient: [0, 0], information: [0, 0, 0] };
    add(SLOPE, bySlope, information[0]);
    add(INTERCEPT, byIntercept, information[2]);
    curvature[ITEM_SIZE * SLOPE + INTERCEPT] += information[1];
    curvature[ITEM_SIZE * INTERCEPT + SLOPE] += information[1];

    const { count, centre, squares } = timing ?? { count: 0, centre: 0, squares: 0 };
    const weight = Math.exp(2 * items[first + LOG_PRECISION]);
    const miss = centre - items[first + INTENSITY];
    const misfit = weight * (squares + count * miss ** 2);
    // With priors, one degree of freedom goes to λ, so that a rarely answered item is not taken to be precise.
    const freedom = Math.max(0, count - Number(this.priors));
    add(LOG_PRECISION, freedom - misfit, freedom + misfit);
    add(INTENSITY, weight * count * miss, weight * count);

    const covariance = inverse(curvature);
    const step = timesVector(covariance, gradient);
    const scale = 1 / Math.max(1, ...step.map(Math.abs));
    step.forEach((change, at) => (items[first + at] += scale * change));
    return covariance;
  }

  /**
   * Plain EM moves the scales' origins and unit very slowly. So they are estimated, as if they were free, and then
   * folded into the items (parameter expansion). The prior's pull is counted, which leaves the solution where it is.
   */
  private standardise(items: Float64Array): Population {
    const { persons, items: observed } = this.observations;
    const { abilities, abilityVariances, speeds, speedVariances, evidence, point } = this;
    const count = persons.length;
    let abilitySum = 0,
      speedSum = 0,
      abilitySquares = 0,
      products = 0,
      speedSquares = 0;
    for (const person of persons) {
      abilitySum += abilities[person];
      speedSum += speeds[person];
      abilitySquares += abilities[person] ** 2 + abilityVariances[person];
      products += abilities[person] * speeds[person] + evidence.speedSlope[person] * abilityVariances[person];
      speedSquares += speeds[person] ** 2 + speedVariances[person];
    }
    const origin = { gradient: abilitySum, curvature: count };
    const unit = { gradient: abilitySquares - count, curvature: abilitySquares + count };
    for (const item of observed) {
      const slope = items[ITEM_SIZE * item + SLOPE];
      const pull = point.prior.pull(items, item);
      origin.gradient -= slope * pull[INTERCEPT];
      origin.curvature += slope ** 2 * point.prior.curvature(INTERCEPT);
      unit.gradient -= slope * pull[SLOPE];
      unit.curvature += slope ** 2 * point.prior.curvature(SLOPE);
    }
    const stretch = Math.exp(unit.gradient / unit.curvature);
    for (const item of observed) {
      const first = ITEM_SIZE * item;
      items[first + INTERCEPT] += (items[first + SLOPE] * origin.gradient) / origin.curvature;
      items[first + SLOPE] *= stretch;
      if (this.observations.times?.byItem.counts[item]) items[first + INTENSITY] -= speedSum / count;
    }
    if (!this.observations.times) return point.population;
    const { slope, variance } = estimatePopulation({ count, abilitySquares, products, speedSquares }, this.priors);
    return { slope: slope * stretch, variance };
  }

  /** In a form where any extrapolation is still a valid point. */
  private pack({ items, dispersions, population, prior }: Point): Float64Array {
    const learnt = this.hierarchical ? [...Array.from(prior.mean), ...cholesky(inverse(prior.precision))] : [];
    return concatenate([
      items,
      dispersions,
      Float64Array.of(population.slope, Math.sqrt(population.variance), ...learnt),
    ]);
  }

  private unpack(packed: Float64Array): Point {
    const items = packed.subarray(0, this.point.items.length);
    const dispersions = packed
      .subarray(items.length, items.length + this.point.dispersions.length)
      .map(boundDispersion);
    const [slope, spread, ...learnt] = packed.subarray(items.length + dispersions.length);
    const factor = Float64Array.from(learnt.slice(ITEM_SIZE));
    const prior = this.hierarchical
      ? new ItemPrior(learnt.slice(0, ITEM_SIZE), inverse(timesTransposed(factor, factor)))
      : this.point.prior;
    return { items, dispersions, population: { slope, variance: spread ** 2 }, prior };
  }
}
