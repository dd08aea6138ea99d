import { range } from '../../numeric/arrays';
import { cholesky } from '../../numeric/linear-algebra';
import { crossEntropy } from '../../numeric/logistic';
import type { Random } from '../../numeric/random';
import { LANES } from './cell-groups';
import type { FastFit, Point } from './fast-fit';
import { Hierarchy, INTENSITY, INTERCEPT, ITEM_SIZE, LOG_PRECISION, SLOPE } from './item-prior';
import type { Observations, Outcome, Times } from './observations';
import { drawPopulation } from './population';
import { itemEvidence, PersonEvidence } from './time-evidence';

/** Chains start this many standard errors from the fast fit, so that R-hat can tell if they fail to meet. */
const STARTING_SPREAD = 2;

/** Metropolis within Gibbs. The fast fit gives the start and the size of each step, so nothing needs tuning. */
export class Sampler {
  readonly point: Point;
  readonly abilities: Float64Array;
  readonly speeds: Float64Array;
  private readonly observations: Observations;
  private readonly evidence: PersonEvidence;
  /** Of each observed item's covariance. */
  private readonly factors: Float64Array[];
  private readonly partialRows: Int32Array;
  private readonly proposedAbilities: Float64Array;
  private readonly proposedSpeeds: Float64Array;
  private readonly proposedItems: Float64Array;

  constructor(
    private readonly fit: FastFit,
    private readonly random: Random,
  ) {
    const scatter = (variance: number): number => STARTING_SPREAD * Math.sqrt(variance) * random.normal();
    this.observations = fit.observations;
    this.point = { ...fit.point, items: fit.point.items.slice() };
    this.observations.items.forEach((item, slot) => {
      for (let at = 0; at < ITEM_SIZE; at++)
        this.point.items[ITEM_SIZE * item + at] += scatter(fit.covariances[slot][(ITEM_SIZE + 1) * at]);
    });
    this.abilities = fit.abilities.map((ability, person) =>
      fit.grid ? ability + scatter(fit.abilityVariances[person]) : 0,
    );
    this.speeds = fit.speeds.slice();
    this.evidence = new PersonEvidence(this.abilities.length);
    this.factors = fit.covariances.map(cholesky);
    [this.proposedAbilities, this.proposedSpeeds] = [this.abilities.slice(), this.speeds.slice()];
    const { item, correct } = this.observations.dataset.responses;
    this.partialRows = range(item.length).filter((row) => fit.point.dispersions[item[row]] < 1 && correct[row] >= 0);
    this.proposedItems = this.point.items.slice();
  }

  sweep(): void {
    const { point, random } = this;
    const { scores, times, items } = this.observations;
    if (times) this.evidence.update(times, point.items, point.population);
    if (scores) this.moveAbilities(scores);
    if (times) this.drawSpeeds();
    if (scores) this.moveSlopesAndIntercepts(scores);
    if (times) this.moveTimeParameters(times);
    if (this.fit.hierarchical) point.prior = new Hierarchy(this.fit.centre, point.items, items).draw(random);
    this.moveScales();
  }

  /** With speed integrated out, so that a strong correlation does not slow the chain. */
  private moveAbilities({ byPerson }: Outcome): void {
    const { abilities, proposedAbilities: proposed, evidence } = this;
    const { items } = this.point;
    const [pairs, moves] = [byPerson.pairs(), byPerson.moves()];
    for (const item of this.observations.items) {
      pairs[2 * item] = items[ITEM_SIZE * item + SLOPE];
      pairs[2 * item + 1] = items[ITEM_SIZE * item + INTERCEPT];
    }
    for (const person of this.observations.persons) {
      proposed[person] = abilities[person] + this.stride() * Math.sqrt(this.fit.abilityVariances[person]);
      moves[LANES * person] = abilities[person];
      moves[LANES * person + 2] = proposed[person];
      moves[LANES * person + 1] = moves[LANES * person + 3] = 1;
    }
    byPerson.weighMoves();
    this.weighPartialCredit(moves);
    for (const person of this.observations.persons) {
      const middle = (proposed[person] + abilities[person]) / 2;
      const priorGain =
        (proposed[person] - abilities[person]) * (evidence.linear[person] - evidence.precision[person] * middle);
      if (this.accepts(moves[LANES * person] + priorGain)) abilities[person] = proposed[person];
    }
  }

  /** The kernel counts every score once. Those of an item with partial credit count for more. */
  private weighPartialCredit(changes: Float32Array): void {
    const { person, item, correct } = this.observations.dataset.responses;
    const { items, dispersions } = this.point;
    for (const row of this.partialRows) {
      const [slope, intercept] = [items[ITEM_SIZE * item[row] + SLOPE], items[ITEM_SIZE * item[row] + INTERCEPT]];
      const before = crossEntropy(correct[row], slope * this.abilities[person[row]] + intercept);
      const after = crossEntropy(correct[row], slope * this.proposedAbilities[person[row]] + intercept);
      changes[LANES * person[row]] += (before - after) * (1 / dispersions[item[row]] - 1);
    }
  }

  /** The speeds, and then their distribution. */
  private drawSpeeds(): void {
    const { abilities, speeds, random, evidence } = this;
    const { persons } = this.observations;
    const moments = { count: persons.length, abilitySquares: 0, products: 0, speedSquares: 0 };
    for (const person of persons) {
      const expected = evidence.speedBase[person] + evidence.speedSlope[person] * abilities[person];
      speeds[person] = expected + Math.sqrt(evidence.speedVariance[person]) * random.normal();
      moments.abilitySquares += abilities[person] ** 2;
      moments.products += abilities[person] * speeds[person];
      moments.speedSquares += speeds[person] ** 2;
    }
    const { slope, variance } = drawPopulation(moments, random);
    this.point.population = { slope: this.fit.hierarchical ? slope : 0, variance };
  }

  private moveSlopesAndIntercepts({ byItem }: Outcome): void {
    const { items, dispersions, prior } = this.point;
    const { proposedItems: proposed, random } = this;
    const [pairs, moves] = [byItem.pairs(), byItem.moves()];
    for (const person of this.observations.persons) {
      pairs[2 * person] = this.abilities[person];
      pairs[2 * person + 1] = 1;
    }
    proposed.set(items);
    this.observations.items.forEach((item, slot) => {
      const [first, factor] = [ITEM_SIZE * item, this.factors[slot]];
      const [radius, angle] = [0.9 * this.stride(), Math.PI * random.uniform()];
      const [along, across] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      moves[LANES * item] = items[first + SLOPE];
      moves[LANES * item + 1] = items[first + INTERCEPT];
      moves[LANES * item + 2] = proposed[first + SLOPE] += factor[0] * along;
      moves[LANES * item + 3] = proposed[first + INTERCEPT] +=
        factor[ITEM_SIZE] * along + factor[ITEM_SIZE + 1] * across;
    });
    byItem.weighMoves();
    for (const item of this.observations.items) {
      if (
        !this.accepts(
          moves[LANES * item] / dispersions[item] + prior.energy(items, item) - prior.energy(proposed, item),
        )
      )
        continue;
      items[ITEM_SIZE * item + SLOPE] = proposed[ITEM_SIZE * item + SLOPE];
      items[ITEM_SIZE * item + INTERCEPT] = proposed[ITEM_SIZE * item + INTERCEPT];
    }
  }

  private moveTimeParameters(times: Times): void {
    const { items, prior } = this.point;
    const timesOf = itemEvidence(times, this.speeds);
    for (const item of this.observations.items) {
      const { count, centre, squares } = timesOf(item);
      const [intensity, logPrecision] = [ITEM_SIZE * item + INTENSITY, ITEM_SIZE * item + LOG_PRECISION];
      const weight = Math.exp(2 * items[logPrecision]);
      const precision = count * weight + prior.curvature(INTENSITY);
      const gradient = count * weight * (centre - items[intensity]) - prior.pull(items, item)[INTENSITY];
      items[intensity] += gradient / precision + this.random.normal() / Math.sqrt(precision);

      const step = this.stride() / Math.sqrt(2 * count + prior.curvature(LOG_PRECISION));
      const misfit = weight * (squares + count * (centre - items[intensity]) ** 2);
      const priorCost = step * (prior.pull(items, item)[LOG_PRECISION] + (step * prior.curvature(LOG_PRECISION)) / 2);
      if (this.accepts(count * step - (misfit * Math.expm1(2 * step)) / 2 - priorCost)) items[logPrecision] += step;
    }
  }

  /** Moves all persons and items together in ways that change no likelihood, which single steps do very slowly. */
  private moveScales(): void {
    const { scores, times, persons, items } = this.observations;
    const size = 1 / Math.sqrt(persons.length + 4 * items.length);
    let energy = this.priorEnergy(this.abilities, this.speeds, this.point.items);
    if (scores) energy = this.tryScales(energy, size * this.stride(), 1, 0);
    if (scores) energy = this.tryScales(energy, 0, Math.exp((size * this.stride()) / 2), 0);
    if (times) this.tryScales(energy, 0, 1, size * this.stride() * Math.sqrt(this.point.population.variance));
  }

  /** θ becomes stretch · θ + shift, and ζ becomes ζ + speedShift. Returns the prior energy afterwards. */
  private tryScales(energy: number, shift: number, stretch: number, speedShift: number): number {
    const { proposedAbilities: abilities, proposedSpeeds: speeds, proposedItems: items } = this;
    const observed = this.observations;
    for (const person of observed.persons) {
      abilities[person] = stretch * this.abilities[person] + shift;
      speeds[person] = this.speeds[person] + speedShift;
    }
    items.set(this.point.items);
    for (const item of observed.items) {
      const first = ITEM_SIZE * item;
      items[first + SLOPE] /= stretch;
      items[first + INTERCEPT] -= items[first + SLOPE] * shift;
      items[first + INTENSITY] += speedShift;
    }
    const proposed = this.priorEnergy(abilities, speeds, items);
    const logJacobian = (observed.persons.length - observed.items.length) * Math.log(stretch);
    if (!this.accepts(energy - proposed + logJacobian)) return energy;
    this.abilities.set(abilities);
    this.speeds.set(speeds);
    this.point.items.set(items);
    return proposed;
  }

  private priorEnergy(abilities: Float64Array, speeds: Float64Array, items: Float64Array): number {
    const { prior, population } = this.point;
    const { persons } = this.observations;
    let abilitySquares = 0,
      residualSquares = 0;
    for (let at = 0; at < persons.length; at++) {
      abilitySquares += abilities[persons[at]] ** 2;
      residualSquares += (speeds[persons[at]] - population.slope * abilities[persons[at]]) ** 2;
    }
    let energy = (abilitySquares + residualSquares / population.variance) / 2;
    for (const item of this.observations.items) energy += prior.energy(items, item);
    return energy;
  }

  /** A symmetric step, in standard deviations. It is never short, because short steps waste sweeps. */
  private stride(): number {
    const position = 2 * this.random.uniform() - 1;
    return Math.sign(position) + 2.2 * position;
  }

  private accepts(logRatio: number): boolean {
    return logRatio >= 0 || this.random.uniform() < Math.exp(logRatio);
  }
}
