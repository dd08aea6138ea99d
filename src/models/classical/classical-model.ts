// The 2PL, LNRT and LNIRT: one model, with scores, times or both.
import { MODELS } from '../catalogue';
import { fieldsOf, type Estimate, type Traces } from '../description';
import type { FitReport } from '../fit-report';
import type { Exam, Fit, Model, ModelOptions, RunContext } from '../model';
import { joinChains, runChain, type Chain } from './chains';
import { FastFit } from './fast-fit';
import { observe } from './observations';
import { predictClassical } from './predict';
import { fastEstimates, POPULATION_QUANTITIES, type Quantities } from './quantities';

/** No real item has a slope or intercept beyond this. Without priors, one that does is on its way to infinity. */
const RUNAWAY = 12;
/** Most fast fits end within this many steps. */
const USUAL_STEPS = 20;

export interface Classical {
  estimates: Quantities<Estimate>;
  traces: Traces | null;
  /** Until `join` has had it. */
  chain?: Chain;
}

export const classicalModel: Model<Classical> = {
  fit,
  join,
  predict: async ({ estimates }, cells) => predictClassical(estimates, cells),
  describe: async ({ estimates, traces }) => ({ traits: estimates, attention: [], traces }),
};

async function fit({ dataset }: Exam, options: ModelOptions, run: RunContext): Promise<Fit<Classical>> {
  const started = performance.now();
  const { model, method, draws, seed, part = 0 } = options;
  const priors = options.priors || model === 'lnirt';
  const fast = new FastFit(observe(dataset, MODELS[model]), priors);
  const report = (details: Partial<FitReport>): FitReport => ({
    engine: 'simd',
    converged: false,
    seconds: (performance.now() - started) / 1000,
    method,
    priors,
    ...details,
  });
  if (method === 'mcmc') {
    fast.run();
    const chain = runChain(fast, draws, seed, part, (sweep) =>
      run.onProgress?.({ done: sweep / draws, status: 'Sampling' }),
    );
    return { parameters: { estimates: {}, traces: null, chain }, report: report({}) };
  }
  const { steps, converged } = fast.run((step) => {
    if (step % 10 === 0) run.onProgress?.({ done: step / (step + USUAL_STEPS), status: `Step ${step}` });
  });
  const estimates = fastEstimates(fast);
  const runaways = dataset.items.filter((_, item) => !priors && hasRunAway(fast, estimates, item)).map(({ id }) => id);
  if (runaways.length > 0) {
    const some = runaways.slice(0, 5).join(', ') + (runaways.length > 5 ? ', …' : '');
    run.onNote?.(`Without priors, some items have no finite estimate (${some}). Switch the priors on.`);
  }
  const likelihood = model === '2pl' && { logLikelihood: fast.logLikelihood };
  return {
    parameters: { estimates, traces: null },
    report: report({ converged: converged && runaways.length === 0, steps, ...likelihood, ...population(estimates) }),
  };
}

function join(parts: Fit<Classical>[], { draws }: ModelOptions): Fit<Classical> {
  const { estimates, traces, sampling, converged } = joinChains(
    parts.map(({ parameters }) => parameters.chain!),
    draws,
  );
  const seconds = parts.reduce((sum, { report }) => sum + report.seconds, 0);
  return {
    parameters: { estimates, traces },
    report: { ...parts[0].report, converged, seconds, sampling, ...population(estimates) },
  };
}

function population(estimates: Quantities<Estimate>): Partial<FitReport> {
  // The fast fit's errors of these two are only rough enough to scale the draws.
  const fields = fieldsOf(estimates, POPULATION_QUANTITIES).filter(
    ([field]) => estimates.speedSpread?.rHat || !field.endsWith('Se'),
  );
  return fields.length > 0 ? { population: Object.fromEntries(fields.map(([field, [value]]) => [field, value])) } : {};
}

function hasRunAway({ observations: { scores } }: FastFit, estimates: Quantities<Estimate>, item: number): boolean {
  if (!scores) return false;
  const [count, total] = [scores.byItem.counts[item], scores.byItem.totals[item]];
  const largest = Math.max(
    ...[estimates.discrimination!, estimates.intercept!].map(({ value }) => Math.abs(value[item])),
  );
  return count > 0 && (total === 0 || total === count || largest > RUNAWAY);
}
