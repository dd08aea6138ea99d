import type { FitSummary } from '../evaluation/results';
import { MODELS } from '../models/catalogue';

/** A sentence for each model that has a fit that did not converge. */
export function unconverged(fits: FitSummary[]): string[] {
  return [...new Set(fits.map(({ model }) => model))].flatMap((model) => {
    const own = fits.filter((fit) => fit.model === model);
    const failed = own.filter(({ converged }) => !converged);
    if (failed.length === 0) return [];
    const where = own.length > 1 ? ` in ${failed.length} of ${own.length} fits` : '';
    return `${MODELS[model].label} did not converge${where}: ${cause(failed[0])}`;
  });
}

function cause({ sampling, method }: FitSummary): string {
  if (!method) return 'the validation loss was still falling at the last epoch allowed.';
  if (!sampling) return 'some estimates were still moving at the last step.';
  const { worstRHat, leastEffectiveDraws } = sampling;
  return `the worst R-hat is ${worstRHat.toFixed(3)}, and the least effective sample size ${leastEffectiveDraws.toFixed(0)}. Use more draws.`;
}
