import { concatenate, take } from '../../numeric/arrays';
import { mean, standardDeviation } from '../../numeric/summaries';
import type { Outcome } from './outcomes';
import { BASES, type Basis, type OutcomeCheck } from './results';
import type { TextPrior } from './text-prior';

/** Fewer held-out items cannot tell one basis from another. */
const FEWEST_CHECKED = 8;
/** A richer basis must lower the squared error by this many standard errors. */
const CLEAR_GAIN = 1;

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
      return Array.from(fold, (item) => outcome.estimate(belief, hidden, item));
    });
    return {
      squares: estimates.map((estimate, at) => (estimate.scored - scored[at]) ** 2),
      coverage: mean(estimates.map(({ low, high }, at) => Number(low <= figures[at] && figures[at] <= high))),
    };
  });
  const basis = BASES.reduce((best, richer) =>
    gainsClearly(trials[richer].squares, trials[best].squares) ? richer : best,
  );
  const rmse = byBasis((each) => Math.sqrt(mean(trials[each].squares)));
  return {
    basis,
    ...known,
    heldOut: { items: items.length, folds: folds.length, rmse, coverage: trials[basis].coverage },
  };
}

function gainsClearly(richer: number[], simpler: number[]): boolean {
  const gains = simpler.map((square, at) => square - richer[at]);
  // Where every item has the same figure, the errors are only rounding.
  return mean(gains) > 1e-9 + (CLEAR_GAIN * standardDeviation(gains)) / Math.sqrt(gains.length);
}

function byBasis<Value>(valueOf: (basis: Basis) => Value): Record<Basis, Value> {
  return Object.fromEntries(BASES.map((basis) => [basis, valueOf(basis)])) as Record<Basis, Value>;
}
