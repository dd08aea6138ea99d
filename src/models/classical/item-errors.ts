// The covariance of each item's slope and intercept, from the observed information:
// what known abilities would tell, less the posterior variance of the gradient.
import { groupBy, range } from '../../numeric/arrays';
import { inverse } from '../../numeric/linear-algebra';
import { sigmoid } from '../../numeric/logistic';
import type { FastFit } from './fast-fit';
import { HYPERPRIOR, INTERCEPT, ITEM_SIZE, SLOPE } from './item-prior';

/** The whole matrix costs the square of the items for each person, and matters only in a short test. */
const MOST_ITEMS_FOR_WHOLE_MATRIX = 48;
const NEGLIGIBLE_WEIGHT = 1e-7;

export type Covariance = [slope: number, cross: number, intercept: number];

/** By item. */
export function itemCovariances(fit: FastFit): Covariance[] {
  return fit.observations.items.length <= MOST_ITEMS_FOR_WHOLE_MATRIX ? fromWholeMatrix(fit) : fromOwnBlocks(fit);
}

function completeInformation({ derivatives, point: { prior } }: FastFit, item: number): Covariance {
  const [slope, cross, intercept] = derivatives[item].information;
  return [
    slope + prior.curvature(SLOPE),
    cross + prior.curvature(SLOPE, INTERCEPT),
    intercept + prior.curvature(INTERCEPT),
  ];
}

/** A learnt prior's mean follows the items, so it does not resist their moving together: this much of it, for each pair. */
function followingShare({ hierarchical, observations }: FastFit): number {
  return hierarchical ? 1 / (observations.items.length + HYPERPRIOR.weight) : 0;
}

function fromWholeMatrix(fit: FastFit): Covariance[] {
  const { dataset, items } = fit.observations;
  const size = 2 * items.length;
  const information = missingInformation(fit).map(
    (value, at) => -value - followingShare(fit) * fit.point.prior.curvature(Math.floor(at / size) % 2, at % 2),
  );
  const corners = (slot: number): number[] => [0, 1, size + 1, size].map((offset) => 2 * slot * (size + 1) + offset);
  items.forEach((item, slot) => {
    const block = completeInformation(fit, item);
    corners(slot).forEach((at, corner) => (information[at] += block[corner] ?? block[1]));
  });
  const covariance = inverse(information);
  const byItem = dataset.items.map((): Covariance => [NaN, NaN, NaN]);
  items.forEach(
    (item, slot) =>
      (byItem[item] = corners(slot)
        .slice(0, 3)
        .map((at) => covariance[at]) as Covariance),
  );
  return byItem;
}

function missingInformation({ observations, grid, point }: FastFit): Float64Array {
  const { dataset, heap, items } = observations;
  const { person, item, correct } = dataset.responses;
  const { nodes, chances } = grid!;
  const size = 2 * items.length;
  const width = 4 * Math.ceil(size / 4);
  const [deviations, product] = [heap.matrix(nodes.length, width), heap.matrix(width, width)];
  const [rows, products, posteriors] = [
    heap.contents(deviations, nodes.length),
    heap.contents(product, width),
    grid!.posteriors(),
  ];
  const slots = new Int32Array(dataset.items.length);
  items.forEach((index, slot) => (slots[index] = slot));
  const total = new Float64Array(size * size);
  const scored = range(item.length).filter((row) => !Number.isNaN(correct[row]));

  groupBy(scored, person, dataset.persons.length).forEach((responses, index) => {
    const weights = posteriors.subarray(index * nodes.length, (index + 1) * nodes.length);
    const first = weights.findIndex((weight) => weight > NEGLIGIBLE_WEIGHT);
    const count = weights.findLastIndex((weight) => weight > NEGLIGIBLE_WEIGHT) + 1 - first;
    rows.fill(0);
    for (const response of responses) {
      const [score, table] = [correct[response], item[response] * nodes.length];
      let bySlope = 0,
        byIntercept = 0;
      for (let node = first; node < first + count; node++) {
        const share = weights[node] * (score - chances[table + node]);
        bySlope += share * nodes[node];
        byIntercept += share;
      }
      for (let node = first, at = 2 * slots[item[response]]; node < first + count; node++, at += width) {
        const root = Math.sqrt(weights[node]) / point.dispersions[item[response]];
        const residual = score - chances[table + node];
        rows[at] = root * (residual * nodes[node] - bySlope);
        rows[at + 1] = root * (residual - byIntercept);
      }
    }
    heap.kernels.addTransposedProduct(product, deviations, deviations, count);
    // Moved into double precision every so often.
    if ((dataset.persons.length - 1 - index) % 64 !== 0) return;
    for (let at = 0; at < total.length; at++) total[at] += products[Math.floor(at / size) * width + (at % size)];
    products.fill(0);
  });
  return total;
}

/** Each item's own block, and the two errors that all items share: those of the scale's origin and of its unit. */
function fromOwnBlocks(fit: FastFit): Covariance[] {
  const { observations, abilities, abilityVariances, point } = fit;
  const { person, item, correct } = observations.dataset.responses;
  const blocks = fit.derivatives.map((_, index) => completeInformation(fit, index));
  for (let row = 0; row < item.length; row++) {
    if (Number.isNaN(correct[row])) continue;
    const ability = abilities[person[row]];
    const variance = abilityVariances[person[row]] / point.dispersions[item[row]] ** 2;
    const slope = point.items[ITEM_SIZE * item[row] + SLOPE];
    const chance = sigmoid(slope * ability + point.items[ITEM_SIZE * item[row] + INTERCEPT]);
    // How the two gradients change with ability.
    const byIntercept = -slope * chance * (1 - chance);
    const bySlope = correct[row] - chance + ability * byIntercept;
    const block = blocks[item[row]];
    block[0] -= variance * bySlope * bySlope;
    block[1] -= variance * bySlope * byIntercept;
    block[2] -= variance * byIntercept * byIntercept;
  }

  // The information along each shared direction: in truth, and as the blocks alone would have it.
  const [origin, unit] = [
    { whole: 0, blocks: 0 },
    { whole: 0, blocks: 0 },
  ];
  for (const index of observations.persons) {
    const [square, variance] = [abilities[index] ** 2, abilityVariances[index]];
    origin.whole += 1 - variance;
    unit.whole += 2 * (square + variance) - 2 * variance * (2 * square + variance);
  }
  const squaredSlope = (index: number): number => point.items[ITEM_SIZE * index + SLOPE] ** 2;
  const slopeSum = observations.items.reduce((sum, index) => sum + point.items[ITEM_SIZE * index + SLOPE], 0);
  const resisted = observations.items.reduce(
    (sum, index) => sum + squaredSlope(index),
    -followingShare(fit) * slopeSum ** 2,
  );
  origin.whole += resisted * point.prior.curvature(INTERCEPT);
  unit.whole += resisted * point.prior.curvature(SLOPE);
  for (const index of observations.items) {
    origin.blocks += squaredSlope(index) * blocks[index][2];
    unit.blocks += squaredSlope(index) * blocks[index][0];
  }
  const [originError, unitError] = [origin, unit].map(({ whole, blocks }) => Math.max(0, 1 / whole - 1 / blocks));
  return blocks.map(([slope, cross, intercept], index) => {
    const own = inverse(Float64Array.of(slope, cross, cross, intercept));
    return [own[0] + squaredSlope(index) * unitError, own[1], own[3] + squaredSlope(index) * originError];
  });
}
