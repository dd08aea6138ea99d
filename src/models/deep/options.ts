import type { Exam, ModelOptions } from '../model';

export type NetworkOptions = Pick<ModelOptions, 'model' | 'experts' | 'alpha' | 'gateBalance' | 'seed' | 'engine'>;

/** A comparison gives all its models the same options, and only MTDIRT-ETF has two kinds of expert to balance. */
export function gateBalanceInUse({ text }: Exam, { model, gateBalance }: NetworkOptions): number {
  return text && model === 'mtdirt-etf' ? gateBalance : 0;
}

/** Each use of the seed draws from a stream of its own. */
export const STREAMS = { validation: 1, weights: 2, batches: 3, shuffledText: 4, panel: 5 };
