import type { Cells, Dataset } from '../dataset/dataset';
import type { TextFeatures } from '../text/features';

export interface Exam {
  dataset: Dataset;
  text: TextFeatures | null;
}

export interface Prediction {
  logit: Float32Array;
  /** The predicted mean of ln seconds. NaN when the model saw no times. */
  logSeconds: Float32Array;
  /** Expected seconds, which exceed the median exp(logSeconds). */
  seconds: Float32Array;
}

export interface EpochReport {
  /** `search` finds how long to train on nine tenths of the responses; `final` then trains on all of them. */
  stage: 'search' | 'final';
  epoch: number;
  trainingLoss: number;
  /** NaN in the final stage, which holds nothing back. */
  validationLoss: number;
  /** The estimated share of the fit that is done. */
  done: number;
}

export interface RunContext {
  onEpoch?: (report: EpochReport) => void;
  /** Something that the user should hear of, such as a change of engine. */
  onNote?: (note: string) => void;
}

export interface Fit<Parameters> {
  parameters: Parameters;
  converged: boolean;
  seconds: number;
}

export interface Model<Options, Parameters> {
  /** Sees training rows only. The same data, options, seed and engine give the same fit. */
  fit(train: Exam, options: Options, run: RunContext): Promise<Fit<Parameters>>;
  /** `cells` names pairs and holds no outcomes, so held-out answers cannot leak. */
  predict(parameters: Parameters, cells: Cells, run: RunContext): Promise<Prediction>;
}
