// What the experiments give, as plain data.
import type { ModelName } from '../models/catalogue';
import type { FitReport } from '../models/fit-report';
import type { Accuracy, Measure } from './accuracy';
import type { HoldOut } from './folds';
import type { Interval } from './paired';
import type { Pooled } from './scorecard';
import type { Search } from './search';

export interface FitSummary extends FitReport {
  model: ModelName;
  seed: number;
  search?: Search;
}

/** The baseline is person and item means. */
export type Entrant = ModelName | 'baseline';

export interface ComparedModel extends Partial<Pooled> {
  model: Entrant;
  /** The finished ones. The baseline has no `fit`. */
  folds: (Accuracy & { fold: string; responses: number; fit: FitSummary | null })[];
  mean: Accuracy;
  sd: Accuracy;
  converged: boolean;
}

export interface Difference extends Interval {
  model: Entrant;
  against: Entrant;
  measure: Measure;
}

export interface Comparison {
  holdOut: HoldOut;
  seed: number;
  folds: string[];
  models: ComparedModel[];
  /** For every ordered pair, on the folds that both have finished. */
  differences: Difference[];
}
