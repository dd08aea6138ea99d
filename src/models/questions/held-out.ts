import { concatenate, take } from '../../numeric/arrays';
import { mean, standardDeviation } from '../../numeric/summaries';
import type { Outcome } from './outcomes';
import { BASES, type Basis, type OutcomeCheck } from './results';
import type { TextPrior } from './text-prior';

/** Fewer held-out items cannot tell one basis from another. */
const FEWEST_CHECKED = 8;
/** A richer basis must lower the squared error by this many standard errors. */
const USEFUL_GAIN = 0.5;
/** Under this many, its gain on the mean could be chance. */
const CLEAR_GAIN = 2;

/** Forecasts each fold's items from the others, learning everything anew, and picks the basis by how that went. */
export function checkHeldOut(
  prior: TextPrior,
  outcome: Outcome,
  itemFolds: Int32Array[],
  onProgress: (done: number) => void,
): OutcomeCheck {
  const { evidence, observed, measured, group } = outcome;
  const isMeasured = new Set(measured);
  const folds = itemFolds
    .map((items) => items.filter((item) => isMeasured.has(item)))
    .filter(({ length }) => length > 0 && length < measured.length - 1);
  const items = concatenate([new Int32Array(), ...folds]);
  const known = { knownItems: measured.length, group };
  if (items.length < FEWEST_CHECKED) return { basis: 'mean', ...known, heldOut: null };

  const [scored, figures] = [take(observed.scored, items), take(observed.expected, items)];
  const trials = byBasis((basis) => {
    const estimates = folds.flatMap((fold, index) => {
      const hidden = { ...evidence, value: evidence.value.slice() };
      for (const item of fold) hidden.value[item] = NaN;
      const belief = prior.believe(hidden, basis);
      onProgress((BASES.indexOf(basis) + (index + 1) / folds.length) / BASES.length);
      return Array.from(fold, outcome.estimator(belief, hidden));
    });
    return {
      squares: estimates.map((estimate, at) => (estimate.scored - scored[at]) ** 2),
      coverage: mean(estimates.map(({ low, high }, at) => Number(low <= figures[at] && figures[at] <= high))),
    };
  });
  const gains = (richer: Basis, simpler: Basis, errors: number): boolean => {
    const drops = trials[simpler].squares.map((square, at) => square - trials[richer].squares[at]);
    // Where every item has the same figure, the errors are only rounding.
    return mean(drops) > 1e-9 + (errors * standardDeviation(drops)) / Math.sqrt(drops.length);
  };
  const basis = BASES.reduce((best, richer) => (gains(richer, best, USEFUL_GAIN) ? richer : best));
  const heldOut = {
    items: items.length,
    folds: folds.length,
    rmse: byBasis((each) => Math.sqrt(mean(trials[each].squares))),
    clearGain: gains(basis, 'mean', CLEAR_GAIN),
    coverage: trials[basis].coverage,
  };
  return { basis, ...known, heldOut };
}

function byBasis<Value>(valueOf: (basis: Basis) => Value): Record<Basis, Value> {
  return Object.fromEntries(BASES.map((basis) => [basis, valueOf(basis)])) as Record<Basis, Value>;
}
