import { hasTimes, type Cells } from '../../dataset/dataset';
import type { Exam, Fit, Model, Prediction, RunContext } from '../model';
import type { Engine, EngineName } from './engine';
import { searchEpochs, spellInEpochs, type Losses } from './epoch-search';
import { forward, type Wiring } from './forward';
import type { NetworkOptions } from './options';
import { Runner } from './runner';
import { Stage } from './stage';

export interface Network extends Wiring {
  weights: Float32Array;
  /** The engine that finished the fit. */
  engine: EngineName;
  timed: boolean;
  /** The best epoch of the search. */
  epochs: number;
  responsesPerSecond: number;
  /** At the search's best epoch, on the responses that it held back. */
  validation: Losses;
  /** The same, with the texts shuffled among the items. Null without text. */
  shuffledText: Losses | null;
}

export const networkModel: Model<NetworkOptions, Network> = { fit, predict };

/** Finds how many epochs suit the data, then trains on all of it, so that every response counts. */
async function fit(train: Exam, options: NetworkOptions, run: RunContext): Promise<Fit<Network>> {
  const started = performance.now();
  const { best, shuffledText, epochsRun, responsesSeen, converged, engine } = await searchEpochs(train, options, run);
  // A short training is repeated from the start. A long one is resumed, since a third as much again will not overfit it.
  const spell = spellInEpochs(train.dataset.responses.item.length);
  const resumed = best.epoch >= 3 * spell;
  const [skipped, epochs] = resumed ? [best.epoch, spell] : [0, best.epoch];
  const stage = new Stage(train, { ...options, engine }, run, resumed ? best.weights : undefined);
  for (let epoch = 1; epoch <= epochs; epoch++) {
    const trainingLoss = await stage.nextEpoch();
    const done = (epochsRun + epoch) / (epochsRun + epochs);
    run.onEpoch?.({ stage: 'final', epoch: skipped + epoch, trainingLoss, validationLoss: NaN, done });
  }
  stage.runner.release();
  const seconds = (performance.now() - started) / 1000;
  const responsesPerSecond = (responsesSeen + epochs * train.dataset.responses.item.length) / seconds;
  const trained = { weights: stage.averaged, engine: stage.runner.engineName, timed: hasTimes(train.dataset) };
  return {
    converged,
    seconds,
    parameters: {
      ...stage.wiring,
      ...trained,
      epochs: best.epoch,
      responsesPerSecond,
      validation: best.losses,
      shuffledText,
    },
  };
}

async function predict(network: Network, cells: Cells, run: RunContext): Promise<Prediction> {
  const { logit, logSeconds } = await withNetwork(network, run, (engine) => forward(engine, network, cells));
  if (!network.timed) logSeconds.fill(NaN);
  // exp(ln t) is the median of a lognormal; its mean adds half the variance.
  const halfVariance = (network.validation.squaredError || 0) / 2;
  return { logit, logSeconds, seconds: logSeconds.map((value) => Math.exp(value + halfVariance)) };
}

export async function withNetwork<Result>(
  network: Network,
  run: RunContext,
  work: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const runner = new Runner(network.engine, network, run);
  const result = await runner.use(network.weights, work);
  runner.release();
  return result;
}
