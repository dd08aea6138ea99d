import type { Cells, Dataset } from '../dataset/dataset';
import type { TextFeatures } from '../text/features';
import type { ModelName } from './catalogue';
import type { Attention, EngineName } from './deep/engine';

export interface Exam {
  dataset: Dataset;
  text: TextFeatures | null;
}

export const METHODS = ['fast', 'mcmc'] as const;

export interface ModelOptions {
  model: ModelName;
  seed: number;
  /** For the networks, as are `experts` and `alpha`. */
  engine: EngineName;
  experts: number;
  /** The loss is α · cross-entropy + (1 − α) · squared error of ln seconds. */
  alpha: number;
  /** For the classical models, as are the rest. */
  method: (typeof METHODS)[number];
  priors: boolean;
  /** Sweeps in each chain, burn-in included. */
  draws: number;
  chains: number;
  /** Which chain to run. */
  part?: number;
}

export interface Prediction {
  /** NaN when the model has no scores. */
  logit: Float32Array;
  /** The predicted mean of ln seconds. NaN when the model has no times. */
  logSeconds: Float32Array;
  /** Expected seconds, which exceed the median exp(logSeconds). */
  seconds: Float32Array;
  /** The standard deviation of ln seconds, where the model knows it for each cell. */
  logSecondsSpread?: Float32Array;
}

export const PERSON_TRAITS = ['ability', 'speed'] as const;
export const ITEM_TRAITS = [
  'difficulty',
  'timeIntensity',
  'discrimination',
  'intercept',
  'timeDiscrimination',
] as const;
export type PersonTrait = (typeof PERSON_TRAITS)[number];
export type ItemTrait = (typeof ITEM_TRAITS)[number];
export type GateTrait = PersonTrait | 'difficulty' | 'timeIntensity';

/** By person or by item. NaN where there was nothing to learn from. */
export interface Estimate {
  value: Float64Array;
  se?: Float64Array;
  /** The 90% credible interval, and the diagnostics of MCMC. */
  low?: Float64Array;
  high?: Float64Array;
  rHat?: Float64Array;
  effectiveDraws?: Float64Array;
}

/** Laid flat, an estimate's value goes by its own name, and the rest as in `abilitySe`. */
const SUFFIXES = {
  value: '',
  se: 'Se',
  low: 'Low',
  high: 'High',
  rHat: 'RHat',
  effectiveDraws: 'EffectiveDraws',
} as const;
export type Field<Name extends string> = `${Name}${(typeof SUFFIXES)[keyof Estimate]}`;

/** Those that hold any number. */
export function fieldsOf<Name extends string>(
  estimates: Partial<Record<Name, Estimate>>,
  names: readonly Name[],
): [Field<Name>, Float64Array][] {
  return names.flatMap((name) =>
    Object.entries(SUFFIXES).flatMap(([part, suffix]): [Field<Name>, Float64Array][] => {
      const values = estimates[name]?.[part as keyof Estimate];
      return values?.some((value) => !Number.isNaN(value)) ? [[`${name}${suffix}`, values]] : [];
    }),
  );
}

/** Evenly thinned draws. For each quantity, each chain has one row of values (by item, or just one) for each point. */
export interface Traces {
  firstSweep: number;
  lastSweep: number;
  quantities: Record<string, Float32Array[]>;
}

export interface Description {
  /** Higher means abler, faster, harder, longer. */
  traits: Partial<Record<PersonTrait | ItemTrait, Estimate>>;
  /** By item. Empty without an encoder. */
  attention: Attention[];
  traces: Traces | null;
}

export interface Losses {
  logLoss: number;
  /** Of ln seconds. NaN without times. */
  squaredError: number;
}

export interface NetworkReport {
  experts: number;
  /** NaN for STDIRT, whose tasks share no loss. */
  alpha: number;
  responsesPerSecond: number;
  /** The best epoch of the search. */
  epochs: number;
  /** At that epoch, on the responses that were held back. */
  validation: Losses;
  /** The same, with the texts shuffled among the items. Null without text. */
  shuffledText: Losses | null;
  /** Each gate's mean share per expert over the responses: the person-and-item experts, then any text experts. */
  gates: Record<GateTrait, number[]>;
}

export interface Sampling {
  chains: number;
  draws: number;
  burnIn: number;
  worstRHat: number;
  leastEffectiveDraws: number;
}

export interface ClassicalReport extends Pick<ModelOptions, 'method' | 'priors'> {
  /** Of the fast fit. */
  steps: number;
  logLikelihood: number;
  /** With times. MCMC adds the errors, intervals and diagnostics. */
  population: Partial<Record<Field<'speedSpread' | 'abilitySpeedCorrelation'>, number>>;
  sampling: Sampling;
}

/** How a fit went. Each family adds what applies to it. */
export interface FitReport extends Partial<NetworkReport>, Partial<ClassicalReport> {
  /** The engine that finished the fit. */
  engine: EngineName;
  converged: boolean;
  /** Summed over the chains. */
  seconds: number;
}

export interface Fit<Parameters> {
  parameters: Parameters;
  report: FitReport;
}

export interface EpochReport {
  /** `search` finds how long to train on nine tenths of the responses; `final` then trains on all of them. */
  stage: 'search' | 'final';
  epoch: number;
  trainingLoss: number;
  /** NaN in the final stage, which holds nothing back. */
  validationLoss: number;
  /** Which of STDIRT's two networks this is. */
  task?: 'scores' | 'times';
}

export interface FitProgress {
  /** The estimated share of the fit that is done. */
  done: number;
  status: string;
  epoch?: EpochReport;
}

export interface RunContext {
  onProgress?: (progress: FitProgress) => void;
  /** Something that the user should hear of, such as a change of engine. */
  onNote?: (note: string) => void;
}

export interface Model<Parameters> {
  /** Sees training rows only. The same data, options, seed and engine give the same fit. */
  fit(train: Exam, options: ModelOptions, run: RunContext): Promise<Fit<Parameters>>;
  /** Makes one fit of several parts, such as chains, that were each fitted in a worker of their own. */
  join?(parts: Fit<Parameters>[], options: ModelOptions): Fit<Parameters>;
  /** The losses on held-back training rows that `fit` would report, for less work. */
  validate?(train: Exam, options: ModelOptions, run: RunContext): Promise<Losses>;
  /** `cells` names pairs and holds no outcomes, so held-out answers cannot leak. */
  predict(parameters: Parameters, cells: Cells, run: RunContext): Promise<Prediction>;
  describe(parameters: Parameters, train: Exam, run: RunContext): Promise<Description>;
}
