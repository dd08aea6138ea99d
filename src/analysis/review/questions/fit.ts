// How well the 2PL's curve describes an item.
import { chanceAt } from '../../../models/plus/scoring';
import { chiSquaredTail } from '../../../numeric/distributions';
import type { Basis } from '../basis';
import type { ScoreGroup } from './score-groups';

const ITEM_PARAMETERS = 2;

export interface ItemFit {
  infit: number;
  outfit: number;
  /** S-X². It and the figures after it are NaN where too few groups are left to test. */
  chiSquared: number;
  freedom: number;
  chance: number;
  /** √((S-X² − freedom) / answers): the misfit that would remain in a class of any size. */
  excess: number;
}

export function itemFit(basis: Basis, item: number, rows: Int32Array, groups: ScoreGroup[]): ItemFit {
  const { person, correct } = basis.dataset.responses;
  const ability = basis.traits.ability!.value;
  let squares = 0,
    variances = 0,
    ratios = 0;
  for (const row of rows) {
    const p = chanceAt(basis.answers, item, ability[person[row]]);
    const square = (correct[row] - p) ** 2;
    const variance = basis.answers.dispersions[item] * p * (1 - p);
    squares += square;
    variances += variance;
    ratios += square / variance;
  }
  const kept = merged(groups);
  const freedom = kept.length > ITEM_PARAMETERS ? kept.length - ITEM_PARAMETERS : NaN;
  const chiSquared =
    freedom && kept.reduce((sum, { observed, expected, variance }) => sum + (observed - expected) ** 2 / variance, 0);
  return {
    ...{ infit: squares / variances, outfit: ratios / rows.length, chiSquared, freedom },
    chance: freedom && chiSquaredTail(chiSquared, freedom),
    excess: Math.sqrt(Math.max(0, chiSquared - freedom) / rows.length),
  };
}

/** From the weakest up, a group that expects under one right or one wrong answer joins its smaller neighbour. */
function merged(all: ScoreGroup[]): ScoreGroup[] {
  const groups = all.filter(({ count }) => count > 0);
  for (let at = 0; at < groups.length && groups.length > 1;) {
    const own = groups[at];
    if (Math.min(own.expected, own.count - own.expected) >= 1) {
      at++;
      continue;
    }
    const to = (groups[at - 1]?.count ?? Infinity) < (groups[at + 1]?.count ?? Infinity) ? at - 1 : at + 1;
    groups[to] = joined(groups[to], own);
    groups.splice(at, 1);
  }
  return groups;
}

/** S-X² takes a merged group as binomial at its mean chance, which adds the variance between the two. */
function joined(a: ScoreGroup, b: ScoreGroup): ScoreGroup {
  const count = a.count + b.count;
  const between = ((a.count * b.count) / count) * (a.expected / a.count - b.expected / b.count) ** 2;
  const variance = a.variance + b.variance + between;
  return { count, observed: a.observed + b.observed, expected: a.expected + b.expected, variance };
}
