import type { Matrix } from '../../../compute/kernels';
import { tokenCount, type ItemFeatures } from '../../../text/features';
import type { Attention } from '../engine';
import { TEXT_WIDTH } from '../layout';
import { GROUP_ITEMS } from '../rounds';
import { AttentionPool } from './attention-pool';
import { Experts, newSignal, signalColumns, type Signal } from './stack';
import type { Parameter, Weights } from './weights';

/** From a group of items' text to what it gives the trunk: one row per item. */
export class TextBranch {
  /** The text experts' outputs. Null when it has none. */
  readonly outputs: Signal | null = null;
  /** What the text adds to the last columns of a row: the gate logits, or without text experts the whole row. */
  readonly addend: Signal;
  private readonly encoded: EncodedText | null;
  private readonly classical: Matrix;
  private readonly compression: Parameter;
  private readonly compressed: Signal;
  private readonly input: Parameter;
  private readonly transposedInput: Matrix;
  private readonly firstLayer: Signal;
  private readonly experts: Experts | null = null;
  private count = 0;

  /** `bank` is every item that may be read, to size the buffers. */
  constructor(
    private readonly weights: Weights,
    bank: ItemFeatures[],
  ) {
    const { heap, layout } = weights;
    const { stateWidth, classicalWidth, ownExperts } = layout.text!;
    this.classical = heap.matrix(GROUP_ITEMS, classicalWidth);
    this.compression = weights.parameter('classicalCompression', TEXT_WIDTH);
    this.compressed = newSignal(weights, GROUP_ITEMS, TEXT_WIDTH);
    this.encoded = stateWidth ? new EncodedText(weights, stateWidth, bank, this.compressed) : null;
    this.input = weights.parameter('textInput', layout.rowWidth);
    this.transposedInput = heap.matrix(layout.rowWidth, TEXT_WIDTH);
    this.firstLayer = newSignal(weights, GROUP_ITEMS, layout.rowWidth);
    this.addend = this.firstLayer;
    if (!ownExperts) return;
    this.addend = signalColumns(weights, this.firstLayer, layout.expertColumns, layout.gateColumns);
    this.outputs = newSignal(weights, GROUP_ITEMS, layout.expertColumns);
    this.experts = new Experts(weights, {
      inputBias: 'textInputBias',
      weights: 'textExpertWeights',
      biases: 'textExpertBiases',
      input: this.firstLayer,
      output: this.outputs,
      rows: GROUP_ITEMS,
    });
  }

  forward(items: ItemFeatures[]): void {
    const { heap } = this.weights;
    const count = (this.count = items.length);
    heap.join(
      this.classical,
      items.map((item) => item.classical),
    );
    heap.kernels.multiply(this.compressed.value, this.classical, this.compression.value, count);
    this.encoded?.forward(items);
    heap.kernels.multiply(this.firstLayer.value, this.compressed.value, this.input.value, count);
    this.experts?.forward(count);
    if (this.outputs) heap.clear(this.outputs.gradient, count);
    heap.clear(this.firstLayer.gradient, count);
  }

  backward(): void {
    const { count, compressed, firstLayer } = this;
    const { kernels } = this.weights.heap;
    this.experts?.transposeWeights();
    this.experts?.backward(count);
    kernels.addTransposedProduct(this.input.gradient, compressed.value, firstLayer.gradient, count);
    kernels.transpose(this.transposedInput, this.input.value);
    kernels.multiply(compressed.gradient, firstLayer.gradient, this.transposedInput, count);
    kernels.addTransposedProduct(this.compression.gradient, this.classical, compressed.gradient, count);
    this.encoded?.backward(count);
  }

  async attention(): Promise<Attention> {
    return this.encoded?.attention() ?? { tokens: new Float32Array(), sentences: new Float32Array() };
  }
}

/** Token states, pooled twice, and added to the compressed features. */
class EncodedText {
  private readonly states: Matrix;
  private readonly sentences: Signal;
  private readonly pooled: Signal;
  private readonly tokenPool: AttentionPool;
  private readonly sentencePool: AttentionPool;
  private readonly compression: Parameter;
  private readonly transposed: Matrix;

  constructor(
    private readonly weights: Weights,
    stateWidth: number,
    bank: ItemFeatures[],
    private readonly compressed: Signal,
  ) {
    const tokens = largestGroup(bank.map(tokenCount));
    const sentences = largestGroup(bank.map((item) => item.sentenceLengths.length));
    this.states = weights.heap.matrix(tokens, stateWidth);
    this.sentences = newSignal(weights, sentences, stateWidth);
    this.pooled = newSignal(weights, GROUP_ITEMS, stateWidth);
    this.tokenPool = new AttentionPool(weights, 'token', this.states, this.sentences, {
      rows: tokens,
      segments: sentences,
    });
    const most = { rows: sentences, segments: GROUP_ITEMS };
    this.sentencePool = new AttentionPool(weights, 'sentence', this.sentences.value, this.pooled, most);
    this.compression = weights.parameter('pooledCompression', TEXT_WIDTH);
    this.transposed = weights.heap.matrix(TEXT_WIDTH, stateWidth);
  }

  forward(items: ItemFeatures[]): void {
    const { heap } = this.weights;
    heap.join(
      this.states,
      items.map((item) => item.states),
    );
    this.tokenPool.forward(items.flatMap((item) => item.sentenceLengths));
    this.sentencePool.forward(items.map((item) => item.sentenceLengths.length));
    heap.kernels.addProduct(this.compressed.value, this.pooled.value, this.compression.value, items.length);
  }

  backward(count: number): void {
    const { kernels } = this.weights.heap;
    kernels.addTransposedProduct(this.compression.gradient, this.pooled.value, this.compressed.gradient, count);
    kernels.transpose(this.transposed, this.compression.value);
    kernels.multiply(this.pooled.gradient, this.compressed.gradient, this.transposed, count);
    this.sentencePool.backward(this.sentences.gradient);
    this.tokenPool.backward();
  }

  async attention(): Promise<Attention> {
    const [tokens, sentences] = await Promise.all([this.tokenPool.attention(), this.sentencePool.attention()]);
    return { tokens, sentences };
  }
}

function largestGroup(sizes: number[]): number {
  return sizes
    .sort((a, b) => b - a)
    .slice(0, GROUP_ITEMS)
    .reduce((sum, size) => sum + size, 0);
}
