// The experts learn what the factors leave, from responses that the factors had not seen. One network is trained on
// each half of them and tried on the other, and their corrections count only as far as they held there.
import { range, split } from '../../numeric/arrays';
import { sigmoid } from '../../numeric/logistic';
import type { Random } from '../../numeric/random';
import { mean, MEAN_ABSOLUTE_NORMAL } from '../../numeric/summaries';
import { adamStep } from '../deep/engine';
import { learnScaling, standardise, type Described, type Scaling } from './expert-inputs';
import { BATCH, ExpertNetwork, LOG_NOISE, LOG_SECONDS, LOGIT, OUTPUTS, startingWeights } from './expert-network';
import type { Anchor } from './factors';

const RATE = 0.004;
/** Weight decay is this over the number of responses, as a prior's pull is. */
const DECAY = 10_000;
const STEPS = { least: 300, most: 600, epochs: 12 };
/** The weights are averaged over this share of the steps, at the end. */
const AVERAGED_SHARE = 0.4;

export interface Lessons extends Described {
  /** NaN where missing. */
  correct: Float64Array;
  logSeconds: Float64Array;
}

export interface Experts {
  scaling: Scaling;
  networks: Float32Array[];
  /** The share of their corrections that is applied, from 0 to 1. */
  trust: { scores: number; times: number };
}

/** Also returns each lesson's prediction by the network that was not trained on it. */
export function trainExperts(lessons: Lessons, random: Random): { experts: Experts; heldOut: Anchor } {
  const scaling = learnScaling(lessons.inputs);
  standardise(lessons.inputs, scaling);
  const network = new ExpertNetwork(lessons.inputs);
  const halves = split(random.shuffle(range(lessons.correct.length)), 2);
  const outputs = new Float32Array(OUTPUTS * lessons.correct.length);
  const networks = halves.map((rows, half) => {
    const weights = train(network, lessons, rows, random);
    network.write(weights);
    network.addOutputs(outputs, halves[1 - half], 1);
    return weights;
  });
  const trust = earnedTrust(lessons, outputs);
  return { experts: { scaling, networks, trust }, heldOut: corrected(lessons.anchor, outputs, trust) };
}

export function consultExperts({ scaling, networks, trust }: Experts, { anchor, inputs }: Described): Anchor {
  standardise(inputs, scaling);
  const network = new ExpertNetwork(inputs);
  const outputs = new Float32Array(OUTPUTS * anchor.logit.length);
  for (const weights of networks) {
    network.write(weights);
    network.addOutputs(outputs, range(anchor.logit.length), 1 / networks.length);
  }
  return corrected(anchor, outputs, trust);
}

function train(network: ExpertNetwork, lessons: Lessons, rows: Int32Array, random: Random): Float32Array {
  const steps = Math.max(STEPS.least, Math.min(STEPS.most, Math.round((STEPS.epochs * rows.length) / BATCH)));
  const decay = Math.min(DECAY / rows.length, 0.5 / RATE);
  const [batch, gradient] = [new Int32Array(BATCH), new Float32Array(OUTPUTS * BATCH)];
  const timeSpread = Math.sqrt(mean(lessons.anchor.noise) + mean(lessons.anchor.doubt));
  network.write(startingWeights(random));
  const weights = network.weights();
  const averaged = new Float32Array(weights.length);
  const averagedSteps = Math.ceil(AVERAGED_SHARE * steps);
  for (let step = 1, next = rows.length; step <= steps; step++) {
    for (let at = 0; at < BATCH; at++) {
      if (next === rows.length) [rows, next] = [random.shuffle(rows.slice()), 0];
      batch[at] = rows[next++];
    }
    differentiate(gradient, network.forward(batch), batch, lessons, timeSpread);
    network.backward(gradient);
    network.step(adamStep(RATE, decay, step));
    if (step > steps - averagedSteps)
      for (let at = 0; at < weights.length; at++) averaged[at] += weights[at] / averagedSteps;
  }
  return averaged;
}

/** Of the cross-entropy, the squared error of ln seconds, and for the noise a Laplace likelihood, which outliers sway less. */
function differentiate(
  gradient: Float32Array,
  outputs: Float32Array,
  rows: Int32Array,
  { anchor, correct, logSeconds }: Lessons,
  timeSpread: number,
): void {
  for (let at = 0, first = 0; at < rows.length; at++, first += OUTPUTS) {
    const row = rows[at];
    const error = anchor.logSeconds[row] + outputs[first + LOG_SECONDS] - logSeconds[row];
    const noise = anchor.noise[row] * Math.exp(2 * outputs[first + LOG_NOISE]);
    const variance = noise + anchor.doubt[row];
    const excess = Math.abs(error) / (MEAN_ABSOLUTE_NORMAL * Math.sqrt(variance));
    gradient[first + LOGIT] = sigmoid(anchor.logit[row] + outputs[first + LOGIT]) - correct[row] || 0;
    gradient[first + LOG_SECONDS] = error / (2 * timeSpread) || 0;
    gradient[first + LOG_NOISE] = ((1 - excess) * noise) / (2 * variance) || 0;
  }
}

/** One Newton step from zero for the multiple of each correction that would have done best. */
function earnedTrust({ anchor, correct, logSeconds }: Lessons, outputs: Float32Array): Experts['trust'] {
  const best = (lane: number, residual: (row: number) => number, weight: (row: number) => number): number => {
    let [slope, curvature] = [0, 0];
    for (let row = 0; row < correct.length; row++) {
      const [correction, left] = [outputs[OUTPUTS * row + lane], residual(row)];
      if (Number.isNaN(left)) continue;
      slope += correction * left;
      curvature += correction ** 2 * weight(row);
    }
    return Math.min(1, Math.max(0, slope / curvature || 0));
  };
  const chances = anchor.logit.map(sigmoid);
  return {
    scores: best(
      LOGIT,
      (row) => correct[row] - chances[row],
      (row) => chances[row] * (1 - chances[row]),
    ),
    times: best(
      LOG_SECONDS,
      (row) => logSeconds[row] - anchor.logSeconds[row],
      () => 1,
    ),
  };
}

function corrected(anchor: Anchor, outputs: Float32Array, trust: Experts['trust']): Anchor {
  return {
    logit: anchor.logit.map((value, cell) => value + trust.scores * outputs[OUTPUTS * cell + LOGIT]),
    logSeconds: anchor.logSeconds.map((value, cell) => value + trust.times * outputs[OUTPUTS * cell + LOG_SECONDS]),
    noise: anchor.noise.map((value, cell) => value * Math.exp(2 * outputs[OUTPUTS * cell + LOG_NOISE])),
    doubt: anchor.doubt,
  };
}
