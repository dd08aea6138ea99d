import { logit } from '../../numeric/logistic';
import type { Random } from '../../numeric/random';
import { blockOf, WIDTH, type BlockName, type Layout } from './layout';

/** The heads start this far above zero, or their ReLUs die. */
const HEAD_START = 3;
/** Keeps the first layers' ReLUs open while the rows are still near zero. */
const INPUT_BIAS = 0.2;

/** Small random weights, with heads that already predict the exam's mean score and mean ln seconds. */
export function initialWeights(
  layout: Layout,
  means: { score: number; logSeconds: number },
  random: Random,
): Float32Array {
  const weights = new Float32Array(layout.size);
  const fanIn = (name: BlockName): number => 1 / Math.sqrt(layout.blocks[name].shape[0]);
  const relu = Math.sqrt(2 / WIDTH);
  const spreads: Partial<Record<BlockName, number>> = {
    rows: 0.005,
    expertWeights: relu,
    towerWeights: relu,
    headWeights: 0.1,
    tokenAttention: fanIn('tokenAttention'),
    tokenContext: fanIn('tokenContext'),
    sentenceAttention: fanIn('sentenceAttention'),
    sentenceContext: fanIn('sentenceContext'),
    // The text starts quiet, so that its random projection does not drown the rows.
    pooledCompression: fanIn('pooledCompression') * 0.1,
    classicalCompression: fanIn('classicalCompression'),
    textInput: fanIn('textInput') * 0.3,
    textExpertWeights: relu,
  };
  for (const [name, spread] of Object.entries(spreads)) {
    const block = blockOf(weights, layout.blocks[name as BlockName]);
    for (let index = 0; index < block.length; index++) block[index] = spread * random.normal();
  }
  blockOf(weights, layout.blocks.inputBias).fill(INPUT_BIAS);
  blockOf(weights, layout.blocks.textInputBias).fill(INPUT_BIAS);
  const meanLogit = logit(Math.min(0.99, Math.max(0.01, means.score))) || 0;
  const meanTime = means.logSeconds || 0;
  const starts = [meanLogit, -meanTime, -meanLogit, meanTime].map((lead) => HEAD_START + Math.max(0, lead));
  blockOf(weights, layout.blocks.headBiases).set(starts);
  return weights;
}
