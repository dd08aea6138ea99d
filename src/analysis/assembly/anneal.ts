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
/** A broken constraint's price is multiplied by this at each stage, and a kept one's is divided. */
const ADAPTATION = 1.4;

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
    const merit = walk.feasible ? balance.merit() : -Infinity;
    if (merit > bestMerit + 1e-12) [best, bestMerit] = [walk.forms.map((form) => [...form]), merit];
  };
  consider();
  for (let stage = 0; stage < STAGES; stage++) {
    prices.value = between([1, 3], stage) / freedom;
    prices.imbalance = between(IMBALANCE, stage) / typical;
    for (let step = 0; step < steps / STAGES; step++) if (walk.step(prices)) consider();
    const adapt = (price: number, broken: boolean): number =>
      broken ? price * ADAPTATION ** 2 : Math.max(0.5 / freedom, price / ADAPTATION);
    prices.fault = adapt(prices.fault, walk.tally.faults > 0);
    prices.overload = adapt(prices.overload, balance.overload > 0);
    if (stage > STAGES / 3)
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
