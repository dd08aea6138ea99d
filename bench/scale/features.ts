import { DEFAULT_MODEL, MODEL_NAMES, type ModelName } from '../../src/models/catalogue';

/** In the order in which they are timed. The default model is last of the models, since scoring needs its fit. */
export const FEATURES = [
  ...(['read', 'review'] as const),
  ...MODEL_NAMES.filter((model) => model !== DEFAULT_MODEL),
  DEFAULT_MODEL,
  ...(['score', 'evaluate', 'predict', 'forecast', 'assemble', 'compare', 'project'] as const),
];
export type Feature = (typeof FEATURES)[number];

export interface Plan {
  features: Feature[];
  /** The models of the comparison. */
  compared: ModelName[];
  /** To run as on a machine with so many. */
  cores?: number;
}
