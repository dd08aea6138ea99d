// Two walks: one to any forms that keep the constraints, and one to well-matched forms.
import { mean, variance } from '../../numeric/summaries';
import type { Forms, Problem } from './problem';
import type { Walk } from './walk';

/** Prices change between stages. */
const STAGES = 60;
const between = ([first, last]: number[], stage: number): number => first * (last / first) ** (stage / (STAGES - 1));

const REPAIR = { fault: [5, 14], overload: [10, 3000] };
/** Times the price at which a typical exchange costs one. */
const IMBALANCE = [2, 600];
/** What a constraint's price is multiplied by at each stage. Late in a walk it keeps up with that of imbalance. */
const ADAPTATION = { broken: 2, kept: 0.7, late: 1.1 };
/** A fault that survives at the price of this many items is stuck. */
const STUCK = 10;

/** Heeds only the counts and the time. Null when it has not got there after `steps`. */
export function repair(walk: Walk, steps: number): Forms | null {
  for (let stage = 0; stage < STAGES && !walk.feasible; stage++) {
    const prices = {
      value: 0,
      imbalance: 0,
      overload: between(REPAIR.overload, stage),
      fault: between(REPAIR.fault, stage),
    };
    for (let step = 0; step < steps / STAGES && !walk.feasible; step++) walk.step(prices);
  }
  return walk.feasible ? walk.forms : null;
}

/**
 * The forms of most merit that the walk meets, or null if none keeps every constraint. Cooling everything together
 * would first scramble the selection, so information keeps its price while that of imbalance rises. `freedom` is the
 * loss in an item's value that is readily accepted.
 */
export function match(problem: Problem, walk: Walk, steps: number, freedom: number): Forms | null {
  const { balance } = walk;
  const typical = typicalImbalance(problem, walk.forms.flat());
  const prices = { value: 0, imbalance: 0, overload: 1 / freedom, fault: 1 / freedom };
  let [best, bestMerit]: [Forms | null, number] = [null, -Infinity];
  const consider = (): void => {
    const merit = walk.feasible ? balance.merit(bestMerit) : -Infinity;
    if (merit > bestMerit + 1e-12) [best, bestMerit] = [walk.forms.map((form) => [...form]), merit];
  };
  let heat = 1;
  consider();
  for (let stage = 0; stage < STAGES; stage++) {
    prices.value = between([1, 3], stage) / freedom / heat;
    prices.imbalance = between(IMBALANCE, stage) / typical / heat;
    for (let step = 0; step < steps / STAGES; step++) if (walk.step(prices)) consider();
    const isLate = stage > STAGES / 3;
    const adapt = (price: number, broken: boolean): number =>
      Math.max(0.5 / freedom, price * ADAPTATION[broken ? 'broken' : isLate ? 'late' : 'kept']);
    prices.fault = adapt(prices.fault, walk.tally.faults > 0);
    // A fault that no price mends needs several exchanges in a row, and so room to wander.
    heat = walk.tally.faults > 0 && prices.fault * freedom > STUCK ? 3 * heat : Math.max(1, heat / 2);
    prices.overload = adapt(prices.overload, balance.overload > 0);
    if (isLate)
      problem.measures.forEach(({ binding }, at) => {
        if (!balance.isWithinTolerance(at)) balance.weights[at] *= binding ? 1.2 : 1.05;
      });
  }
  return best;
}

/** What an exchange of two random items adds to forms that are level. */
function typicalImbalance({ measures }: Problem, used: number[]): number {
  const spreads = measures.map(
    ({ values, unit, weight }) => weight * variance(Float64Array.from(used, (item) => values[item] / unit)),
  );
  return 4 * measures.length * mean(spreads) || 1;
}
