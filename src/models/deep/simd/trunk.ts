import type { Heap } from '../../../compute/heap';
import type { Address } from '../../../compute/kernels';
import type { LossWeights } from '../engine';
import { TOWERS, WIDTH } from '../layout';
import { Experts, newSignal, signalColumns, Stack, type Signal } from '../fused/stack';
import type { TextBranch } from '../fused/text-branch';
import type { Parameter, Weights } from '../fused/weights';

/** Responses go through in tiles of this many, so that their activations stay in cache. */
export const TILE = 64;

/** Where a batch's columns lie in the kernels' memory. */
export type BatchAddresses = Record<'personRow' | 'itemRow' | 'textSlot' | 'score' | 'logSeconds', Address>;

/** The part of the network that runs for every response: rows, experts, gates, towers and heads. */
export class Trunk {
  readonly rows: Parameter;
  /** Its gate columns hold the gates' shares after `forward`. */
  readonly joined: Signal;
  readonly traits: Signal;
  private readonly gates: Signal;
  /** The columns of `joined` that the text adds to. */
  private readonly addedTo: Signal;
  private readonly expertOutputs: Signal;
  private readonly textOutputs: Signal;
  private readonly mixed: Signal;
  private readonly hidden: Signal;
  private readonly experts: Experts;
  private readonly towers: Stack;
  private readonly head: Parameter;
  private readonly headBias: Parameter;

  constructor(
    private readonly weights: Weights<Heap>,
    private readonly text: TextBranch | null,
    private readonly batch: BatchAddresses,
  ) {
    const { rowWidth, expertColumns, gateColumns, allExperts } = weights.layout;
    this.rows = weights.parameter('rows', rowWidth);
    this.joined = newSignal(weights, TILE, rowWidth);
    this.gates = signalColumns(weights, this.joined, expertColumns, gateColumns);
    this.addedTo = text?.outputs ? this.gates : this.joined;
    this.expertOutputs = newSignal(weights, TILE, allExperts * WIDTH);
    this.textOutputs = signalColumns(weights, this.expertOutputs, expertColumns, allExperts * WIDTH - expertColumns);
    this.mixed = newSignal(weights, TILE, TOWERS * WIDTH);
    this.hidden = newSignal(weights, TILE, TOWERS * WIDTH);
    this.traits = newSignal(weights, TILE, TOWERS);
    this.experts = new Experts(weights, {
      inputBias: 'inputBias',
      weights: 'expertWeights',
      biases: 'expertBiases',
      input: this.joined,
      output: this.expertOutputs,
      rows: TILE,
    });
    this.towers = new Stack(weights, {
      weights: 'towerWeights',
      biases: 'towerBiases',
      input: this.mixed,
      output: this.hidden,
      inputIsRelu: false,
      rows: TILE,
    });
    this.head = weights.parameter('headWeights', TOWERS * WIDTH);
    this.headBias = weights.parameter('headBiases', TOWERS);
  }

  /** Runs `count` responses of the batch, from its response `first`. */
  forward(first: number, count: number): void {
    const { batch, text, gates } = this;
    const { kernels } = this.weights.heap;
    const at = 4 * first;
    kernels.gatherRows(this.joined.value, this.rows.value, batch.personRow + at, count);
    kernels.addGatheredRows(this.joined.value, this.rows.value, batch.itemRow + at, count);
    if (text) kernels.addGatheredRows(this.addedTo.value, text.addend.value, batch.textSlot + at, count);
    if (text?.outputs) kernels.gatherRows(this.textOutputs.value, text.outputs.value, batch.textSlot + at, count);
    this.experts.forward(count);
    kernels.mixExperts(this.mixed.value, gates.value, this.expertOutputs.value, count);
    this.towers.forward(count);
    kernels.heads(this.traits.value, this.hidden.value, this.head.value, this.headBias.value, count);
  }

  transposeWeights(): void {
    this.experts.transposeWeights();
    this.towers.transposeWeights();
  }

  /** Follows `forward` on the same tile, and returns its loss. */
  backward(first: number, count: number, { score, time, balance }: LossWeights): number {
    const { batch, text, gates, traits, hidden, head, expertOutputs } = this;
    const { kernels } = this.weights.heap;
    const at = 4 * first;
    const loss = kernels.loss(
      traits.gradient,
      traits.value,
      batch.score + at,
      batch.logSeconds + at,
      score,
      time,
      count,
    );
    kernels.headsBackward(
      hidden.gradient,
      head.gradient,
      this.headBias.gradient,
      traits.gradient,
      hidden.value,
      head.value,
      count,
    );
    this.towers.backward(count);
    kernels.mixExpertsBackward(
      gates.gradient,
      expertOutputs.gradient,
      this.mixed.gradient,
      gates.value,
      expertOutputs.value,
      count,
    );
    const penalty = balance > 0 ? kernels.balanceGates(gates.gradient, gates.value, balance, count) : 0;
    this.experts.backward(count);
    kernels.scatterAddRows(this.rows.gradient, this.joined.gradient, batch.personRow + at, count);
    kernels.scatterAddRows(this.rows.gradient, this.joined.gradient, batch.itemRow + at, count);
    if (text) kernels.scatterAddRows(text.addend.gradient, this.addedTo.gradient, batch.textSlot + at, count);
    if (text?.outputs)
      kernels.scatterAddRows(text.outputs.gradient, this.textOutputs.gradient, batch.textSlot + at, count);
    return loss + penalty;
  }
}
