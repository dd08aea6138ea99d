// Observed and expected scores on each item, among people who did alike overall.
import { chanceAt } from '../../../models/plus/scoring';
import { range } from '../../../numeric/arrays';
import type { Basis } from '../basis';
import { leftOut } from './left-out';
import type { Standing } from './standing';

/** The recursion's cost grows with the square of the items. */
const MOST_ITEMS = 500;
const NODES = Array.from({ length: 101 }, (_, node) => 0.12 * (node - 50));
const BAND_WIDTH = 1 / 3;
const BAND_REACH = 12;

export const BANDS = 2 * BAND_REACH + 1;

export interface ScoreGroup {
  count: number;
  observed: number;
  expected: number;
  /** Of the observed sum. */
  variance: number;
}

/** The bands are fixed, so that persons of equal ability always share one. */
export function bandOf(ability: number): number {
  return BAND_REACH + Math.max(-BAND_REACH, Math.min(BAND_REACH, Math.round(ability / BAND_WIDTH)));
}

/** For each item, its groups from the weakest up. They go by total score where that has an exact distribution. */
export function scoreGroups(basis: Basis, standing: Standing): { byTotal: boolean; groups: ScoreGroup[][] } {
  const { scored, totals } = standing;
  const used = range(scored.length).filter((item) => scored[item].length > 0);
  const partial = basis.dataset.responses.correct.some((score) => score > 0 && score < 1);
  if (!totals || partial || used.length > MOST_ITEMS)
    return { byTotal: false, groups: scored.map((rows, item) => byAbility(basis, item, rows)) };
  const { person, correct } = basis.dataset.responses;
  const chances = chancesByTotal(basis, used);
  const groups = scored.map((rows, item) => {
    const all = emptyGroups(used.length + 1);
    for (const row of rows) {
      const total = totals[person[row]];
      add(all[total], correct[row], chances.get(item)![total], 1);
    }
    // With none or all right, the item's score is certain.
    return all.slice(1, -1);
  });
  return { byTotal: true, groups };
}

/** The expected score rests on the person's other answers only, so no total is needed to make the test valid. */
function byAbility(basis: Basis, item: number, rows: Int32Array): ScoreGroup[] {
  const { ability, chance } = leftOut(basis);
  const { correct } = basis.dataset.responses;
  const groups = emptyGroups(BANDS);
  // u(1 − u) has mean PQ less the variance of u, so partial credit narrows the variance by what is seen of it.
  let [narrowing, whole] = [0, 0];
  for (const row of rows) {
    narrowing += correct[row] * (1 - correct[row]);
    whole += chance[row] * (1 - chance[row]);
  }
  const dispersion = Math.max(basis.answers.dispersions[item], 1 - narrowing / whole);
  for (const row of rows) add(groups[bandOf(ability[row])], correct[row], chance[row], dispersion);
  return groups;
}

function emptyGroups(length: number): ScoreGroup[] {
  return Array.from({ length }, () => ({ count: 0, observed: 0, expected: 0, variance: 0 }));
}

function add(group: ScoreGroup, score: number, chance: number, dispersion: number): void {
  group.count++;
  group.observed += score;
  group.expected += chance;
  group.variance += dispersion * chance * (1 - chance);
}

/** P(item right | total), by item and total. */
function chancesByTotal({ answers }: Basis, items: Int32Array): Map<number, Float64Array> {
  const length = items.length;
  const ofTotal = new Float64Array(length + 1);
  const joint = Array.from(items, () => new Float64Array(length + 1));
  for (const node of NODES) {
    const chances = Float64Array.from(items, (item) => chanceAt(answers, item, node));
    // Lord and Wingersky's recursion, started from the node's weight.
    const all = new Float64Array(length + 1);
    all[0] = Math.exp(-(node ** 2) / 2);
    chances.forEach((p, added) => {
      for (let total = added + 1; total > 0; total--) all[total] += p * (all[total - 1] - all[total]);
      all[0] *= 1 - p;
    });
    all.forEach((weight, total) => (ofTotal[total] += weight));
    chances.forEach((p, at) => addWithItemRight(joint[at], all, p));
  }
  const given = (weight: number, total: number): number => Math.max(0, Math.min(1, weight / ofTotal[total] || 0));
  return new Map(joint.map((weights, at) => [items[at], weights.map(given)]));
}

/** Undoes one item's step of the recursion, from the end at which errors shrink, instead of running it again without. */
function addWithItemRight(sums: Float64Array, all: Float64Array, p: number): void {
  const last = all.length - 1;
  if (p <= 0.5)
    for (let total = 1, right = 0; total <= last; total++)
      sums[total] += right = ((all[total - 1] - right) * p) / (1 - p);
  else
    for (let total = last, wrong = 0; total > 0; total--) {
      const right = all[total] - wrong;
      sums[total] += right;
      wrong = (right * (1 - p)) / p;
    }
}
