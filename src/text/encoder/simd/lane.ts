import { transfer } from 'comlink';
import { SimdLayer, type Loaded } from './layer';
import { groupsOf } from './shares';
import type { Affine, BertWeights, Layer, ReadBytes } from './weights';

/** Enough to repay fetching a layer's weights from memory, and few enough to stay in the cache. */
const BLOCK_TOKENS = 128;

/** What an encoding worker offers. It holds one layer's weights at a time, so many workers fit in memory. */
export const lane = {
  /** Takes the embeddings of sequences of these lengths through every layer. */
  async runLayers(
    weights: BertWeights,
    states: Float32Array<ArrayBuffer>,
    lengths: number[],
    read: ReadBytes,
    onLayer: () => void,
  ): Promise<Float32Array> {
    const { width, layers } = weights;
    const blocks = groupsOf(lengths, BLOCK_TOKENS);
    const layer = new SimdLayer(weights, Math.max(...blocks.map(({ tokens }) => tokens)));
    const readAffine = async ({ weight, bias }: Affine): Promise<Loaded> => {
      const [weights, biases] = await Promise.all([read(weight), read(bias)]);
      return { weight: new Float32Array(weights), bias: new Float32Array(biases), transposed: weight.transposed };
    };
    const readLayer = (parts: Layer | undefined) =>
      Promise.all(Object.entries(parts ?? {}).map(async ([name, part]) => [name, await readAffine(part)] as const));

    layer.steps.embeddingNorm.load(await readAffine(weights.embeddingNorm));
    let coming = readLayer(layers[0]);
    for (const index of layers.keys()) {
      for (const [name, loaded] of await coming) layer.steps[name as keyof Layer].load(loaded);
      coming = readLayer(layers[index + 1]);
      let at = 0;
      for (const { start, end, tokens } of blocks)
        layer.run(states.subarray(at, (at += tokens * width)), lengths.slice(start, end), index === 0);
      onLayer();
    }
    return transfer(states, [states.buffer]);
  },
};
