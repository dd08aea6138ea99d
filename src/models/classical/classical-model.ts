// The 2PL, LNRT and LNIRT: one model, with scores, times or both.
import { MODELS } from '../catalogue';
import { fieldsOf, ITEM_TRAITS, type Description, type Estimate, type Traces } from '../description';
import type { FitReport } from '../fit-report';
import type { Exam, Fit, Model, ModelOptions, RunContext } from '../model';
import { joinChains, runChain, type Chain } from './chains';
import { FastFit } from './fast-fit';
import { observe } from './observations';
import { predictClassical } from './predict';
import { fastEstimates, POPULATION_QUANTITIES, type Quantities } from './quantities';

/** No real item's slope, its error, intercept or φ is beyond these. Without priors, one that is has no finite estimate. */
const RUNAWAY = { logits: 12, timeDiscrimination: 99 };
/** Most fast fits end within this many steps. */
const USUAL_STEPS = 20;

export interface Classical {
  estimates: Quantities<Estimate>;
  traces: Traces | null;
  /** Items with no finite estimate. They still predict, but are not shown. */
  unbounded?: number[];
  /** Until `join` has had it. */
  chain?: Chain;
}

export const classicalModel: Model<Classical> = {
  fit,
  join,
  predict: async ({ estimates }, cells) => predictClassical(estimates, cells),
  describe,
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
  const unbounded = priors
    ? []
    : Array.from(fast.observations.items).filter((item) => isUnbounded(fast, estimates, item));
  const hasLikelihood = model === '2pl' && !fast.observations.scores!.partialness.some(Boolean);
  return {
    parameters: { estimates, traces: null, unbounded },
    report: report({
      converged: converged && unbounded.length === 0,
      steps,
      ...(unbounded.length > 0 && { unbounded: unbounded.map((item) => dataset.items[item].id) }),
      ...(hasLikelihood && { logLikelihood: fast.logLikelihood }),
      ...population(estimates),
    }),
  };
}

async function describe({ estimates, traces, unbounded = [] }: Classical): Promise<Description> {
  const traits = structuredClone(estimates);
  for (const [, values] of fieldsOf(traits, ITEM_TRAITS)) for (const item of unbounded) values[item] = NaN;
  return { traits, attention: [], traces };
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

function isUnbounded({ observations: { scores } }: FastFit, estimates: Quantities<Estimate>, item: number): boolean {
  if (!scores) return estimates.timeDiscrimination!.value[item] > RUNAWAY.timeDiscrimination;
  const [count, total] = [scores.byItem.counts[item], scores.byItem.totals[item]];
  const { discrimination, intercept } = estimates;
  const sizes = [discrimination!.value[item], intercept!.value[item], discrimination!.se![item]].map(Math.abs);
  return total === 0 || total === count || sizes.some((size) => size > RUNAWAY.logits);
}
