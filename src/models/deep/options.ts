import type { EngineName } from './engine';

export interface NetworkOptions {
  experts: number;
  /** The loss is α · cross-entropy + (1 − α) · squared error of ln seconds. */
  alpha: number;
  seed: number;
  engine: EngineName;
}

/** Each use of the seed draws from a stream of its own. */
export const STREAMS = { validation: 1, weights: 2, batches: 3, shuffledText: 4, panel: 5 };
