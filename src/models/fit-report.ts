import type { EngineName } from './deep/engine';
import type { Field, GateTrait } from './description';
import type { Basis } from './questions/text-prior';

/** A smaller fall in validation loss is no gain, to early stopping or to pruning. */
export const LEAST_GAIN = 2e-4;

export interface Losses {
  logLoss: number;
  /** Of ln seconds. NaN without times. */
  squaredError: number;
}

export interface NetworkReport {
  experts: number;
  /** NaN for STDIRT, whose tasks share no loss. */
  alpha: number;
  /** Zero wherever the penalty does not apply. */
  gateBalance: number;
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

export interface ClassicalReport {
  method: 'fast' | 'mcmc';
  priors: boolean;
  /** Of the fast fit. */
  steps: number;
  logLikelihood: number;
  /** The ids of items that have no finite estimate. */
  unbounded: string[];
  /** With times. MCMC adds the errors, intervals and diagnostics. */
  population: Partial<Record<Field<'speedSpread' | 'abilitySpeedCorrelation'>, number>>;
  sampling: Sampling;
}

/** What each part of MTDIRT-ETF+ did. */
export interface Parts {
  /** Of the factors' fit to all the responses. */
  sweeps: number;
  positions: 'given' | 'row order';
  /** What the items' priors rest on. Null without text. */
  text: Partial<Record<'scores' | 'times', Basis>> | null;
  /** The share of the experts' corrections that is applied. */
  trust: Record<'scores' | 'times', number>;
  /** On training responses that were held back in turn. */
  withoutExperts: Losses;
  withExperts: Losses;
}

/** How a fit went. Each family adds what applies to it. */
export interface FitReport extends Partial<NetworkReport>, Partial<ClassicalReport> {
  /** The engine that finished the fit. */
  engine: EngineName;
  converged: boolean;
  /** Summed over the chains. */
  seconds: number;
  parts?: Parts;
}
