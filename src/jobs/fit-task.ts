import type { Cells } from '../dataset/dataset';
import { describeNetwork, type Description } from '../models/deep/describe';
import type { EngineName } from '../models/deep/engine';
import { fasterEngine } from '../models/deep/engine-race';
import type { Losses } from '../models/deep/epoch-search';
import { networkModel } from '../models/deep/network-model';
import type { NetworkOptions } from '../models/deep/options';
import type { EpochReport, Exam, Prediction, RunContext } from '../models/model';
import type { ModelName } from './settings';

/** One fit and what is wanted of it. Tasks share nothing, so each can go to a worker. */
export interface FitTask {
  train: Exam;
  options: NetworkOptions;
  /** Cells to predict, or `describe` for the traits, gates and attention. */
  want: Cells | 'describe';
}

export interface FitSummary extends NetworkOptions {
  model: ModelName;
  converged: boolean;
  seconds: number;
  responsesPerSecond: number;
  epochs: number;
  validation: Losses;
  shuffledText: Losses | null;
}

export interface FitOutcome {
  summary: FitSummary;
  prediction: Prediction | null;
  description: Description | null;
}

export type FitEvent = { epoch: EpochReport } | { note: string };

/** What a worker offers. */
export interface Fitter {
  fit(task: FitTask, onEvent: (event: FitEvent) => void): Promise<FitOutcome>;
  fasterEngine(exam: Exam, options: NetworkOptions, lanes: number): Promise<EngineName>;
}

export const fitter: Fitter = { fit, fasterEngine };

async function fit({ train, options, want }: FitTask, onEvent: (event: FitEvent) => void): Promise<FitOutcome> {
  const run: RunContext = { onEpoch: (epoch) => onEvent({ epoch }), onNote: (note) => onEvent({ note }) };
  const { parameters: network, converged, seconds } = await networkModel.fit(train, options, run);
  const { engine, responsesPerSecond, epochs, validation, shuffledText } = network;
  const model = train.text ? 'mtdirt-etf' : 'mtdirt';
  return {
    summary: { model, ...options, engine, converged, seconds, responsesPerSecond, epochs, validation, shuffledText },
    prediction: want === 'describe' ? null : await networkModel.predict(network, want, run),
    description:
      want === 'describe' ? await describeNetwork(network, train.dataset.responses, options.seed, run) : null,
  };
}
