import type { ModelOptions } from '../model';

export type NetworkOptions = Pick<ModelOptions, 'model' | 'experts' | 'alpha' | 'seed' | 'engine'>;

/** Each use of the seed draws from a stream of its own. */
export const STREAMS = { validation: 1, weights: 2, batches: 3, shuffledText: 4, panel: 5 };
