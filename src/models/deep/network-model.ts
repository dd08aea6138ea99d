import { hasTimes, selectResponses, type Cells, type Responses } from '../../dataset/dataset';
import { range } from '../../numeric/arrays';
import { logLoss, meanSquaredError } from '../../numeric/metrics';
import { Random } from '../../numeric/random';
import type { Exam, Fit, Model, Prediction, RunContext } from '../model';
import type { Engine, EngineName, Outputs } from './engine';
import { forward, type Wiring } from './forward';
import { STREAMS, type NetworkOptions } from './options';
import { BATCH_SIZE } from './rounds';
import { Runner } from './runner';
import { Stage } from './stage';

const VALIDATION_SHARE = 0.1;
/** The search ends after this many epochs without a gain, or this many batches if that is longer. */
const PATIENCE = { epochs: 3, batches: 300 };
const LEAST_GAIN = 2e-4;
/** A small class has few batches an epoch and a noisy validation loss, and must not be left untrained by it. */
const LEAST_BATCHES = 40;
/** A search still gaining after this many times its patience has not converged. */
const MOST_PATIENCES = 40;

export interface Losses {
  logLoss: number;
  /** Of ln seconds. NaN without times. */
  squaredError: number;
}

export interface Network extends Wiring {
  weights: Float32Array;
  /** The engine that finished the fit. */
  engine: EngineName;
  timed: boolean;
  /** Of the final stage. */
  epochs: number;
  responsesPerSecond: number;
  /** At the search's best epoch, on the responses that it held back. */
  validation: Losses;
  /** The same, with the texts shuffled among the items. Null without text. */
  shuffledText: Losses | null;
}

export const networkModel: Model<NetworkOptions, Network> = { fit, predict };

/** Finds how many epochs suit the data, then trains that long on all of it, so that every response counts. */
async function fit(train: Exam, options: NetworkOptions, run: RunContext): Promise<Fit<Network>> {
  const started = performance.now();
  const { epochs, converged, engine, validation, shuffledText, responsesSeen, epochsRun } = await searchEpochs(
    train,
    options,
    run,
  );
  const stage = new Stage(train, { ...options, engine }, run);
  while (stage.epochs < epochs) {
    const trainingLoss = await stage.nextEpoch();
    const done = (epochsRun + stage.epochs) / (epochsRun + epochs);
    run.onEpoch?.({ stage: 'final', epoch: stage.epochs, trainingLoss, validationLoss: NaN, done });
  }
  stage.runner.release();
  const seconds = (performance.now() - started) / 1000;
  const responsesPerSecond = (responsesSeen + epochs * train.dataset.responses.item.length) / seconds;
  const trained = { weights: stage.averaged, engine: stage.runner.engineName, timed: hasTimes(train.dataset) };
  return {
    converged,
    seconds,
    parameters: { ...stage.wiring, ...trained, epochs, responsesPerSecond, validation, shuffledText },
  };
}

async function searchEpochs({ dataset, text }: Exam, options: NetworkOptions, run: RunContext) {
  const order = new Random(options.seed, STREAMS.validation).shuffle(range(dataset.responses.item.length));
  const cut = Math.ceil(order.length * VALIDATION_SHARE);
  const heldBack = selectResponses(dataset, order.subarray(0, cut)).responses;
  const stage = new Stage({ dataset: selectResponses(dataset, order.subarray(cut)), text }, options, run);
  const batches = Math.ceil((order.length - cut) / BATCH_SIZE);
  const patience = Math.max(PATIENCE.epochs, Math.ceil(PATIENCE.batches / batches));
  let best = { epoch: 0, loss: Infinity, weights: stage.averaged, losses: { logLoss: NaN, squaredError: NaN } };
  const settled = (): boolean => stage.epochs - best.epoch >= patience;
  while (!settled() && stage.epochs < MOST_PATIENCES * patience) {
    const trainingLoss = await stage.nextEpoch();
    const epoch = stage.epochs;
    const losses = lossesOn(heldBack, await stage.predict(heldBack));
    const loss = options.alpha * (losses.logLoss || 0) + (1 - options.alpha) * (losses.squaredError || 0);
    if (loss < best.loss - LEAST_GAIN || best.epoch * batches < LEAST_BATCHES)
      best = { epoch, loss, weights: stage.averaged, losses };
    // Were this the best epoch, the patience and a final stage of the same length would remain.
    run.onEpoch?.({
      stage: 'search',
      epoch,
      trainingLoss,
      validationLoss: loss,
      done: epoch / (2 * best.epoch + 3 * patience),
    });
  }
  const shuffled = text && (await stage.predict(heldBack, best.weights, shuffleText(stage.wiring, options.seed)));
  stage.runner.release();
  return {
    epochs: best.epoch,
    epochsRun: stage.epochs,
    converged: settled(),
    engine: stage.runner.engineName,
    validation: best.losses,
    shuffledText: shuffled && lossesOn(heldBack, shuffled),
    responsesSeen: stage.epochs * (order.length - cut),
  };
}

function shuffleText(wiring: Wiring, seed: number): Wiring {
  const order = new Random(seed, STREAMS.shuffledText).shuffle(range(wiring.bank.length));
  return { ...wiring, bank: Array.from(order, (item) => wiring.bank[item]) };
}

function lossesOn({ correct, seconds }: Responses, outputs: Outputs): Losses {
  return {
    logLoss: logLoss(correct, outputs.logit),
    squaredError: meanSquaredError(seconds.map(Math.log), outputs.logSeconds),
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
