// MTDIRT-ETF, written for reading. Equation numbers are the thesis's. Without text experts it is MTDIRT-TF,
// and without text MTDIRT.
import * as tf from '@tensorflow/tfjs-core';
import type { LossWeights } from '../engine';
import { TOWERS, WIDTH, type BlockName, type Layout } from '../layout';

export type Tensors = Record<BlockName, tf.Tensor>;

/** A group of items' text. A membership matrix is 1 where a column belongs to a row's segment. */
export type TextTensors = {
  classical: tf.Tensor;
  encoded: { states: tf.Tensor; tokensOfSentence: tf.Tensor; sentencesOfItem: tf.Tensor } | null;
};

/**
 * Returns, for each item, the text experts' outputs followed by the text's part of the gate logits.
 * Without text experts, the outputs' place is taken by the text's part of the ordinary experts' first layer.
 */
export function textBranch(weights: Tensors, layout: Layout, { classical, encoded }: TextTensors) {
  let compressed = tf.matMul(classical, weights.classicalCompression);
  let attention: { tokens: tf.Tensor; sentences: tf.Tensor } | null = null;
  if (encoded) {
    const tokens = attend(encoded.states, encoded.tokensOfSentence, weights.tokenAttention, weights.tokenContext);
    const sentenceVectors = tf.matMul(tokens, encoded.states); // (32)
    const sentences = attend(
      sentenceVectors,
      encoded.sentencesOfItem,
      weights.sentenceAttention,
      weights.sentenceContext,
    );
    const pooled = tf.matMul(sentences, sentenceVectors); // (35)
    compressed = tf.add(compressed, tf.matMul(pooled, weights.pooledCompression)); // (37)
    attention = { tokens: tf.sum(tokens, 0), sentences: tf.sum(sentences, 0) };
  }
  const [first, gateLogits] = splitRow(tf.matMul(compressed, weights.textInput), layout);
  const outputs = layout.text?.ownExperts
    ? experts(first, weights.textInputBias, weights.textExpertWeights, weights.textExpertBiases)
    : first;
  return { outputs: tf.concat([outputs, gateLogits], 1), attention };
}

/** `rows` is each response's person row plus its item row; `text` is its item's row of `textBranch`. */
export function trunk(weights: Tensors, layout: Layout, rows: tf.Tensor, text: tf.Tensor | null) {
  const ownExperts = layout.text?.ownExperts;
  const [first, rowGateLogits] = splitRow(text && !ownExperts ? tf.add(rows, text) : rows, layout);
  let gateLogits = rowGateLogits;
  let outputs = experts(first, weights.inputBias, weights.expertWeights, weights.expertBiases);
  if (text && ownExperts) {
    const [textOutputs, textGateLogits] = splitRow(text, layout);
    outputs = tf.concat([outputs, textOutputs], 1);
    gateLogits = tf.add(gateLogits, textGateLogits); // (29)
  }
  const gates = tf.softmax(tf.transpose(tf.reshape(gateLogits, [-1, layout.allExperts, TOWERS]), [0, 2, 1])); // (38)
  const mixed = tf.matMul(gates, tf.reshape(outputs, [-1, layout.allExperts, WIDTH])); // (39)
  const hidden = layers(tf.transpose(mixed, [1, 0, 2]), weights.towerWeights, weights.towerBiases);
  const traits = tf.relu(tf.add(tf.matMul(hidden, weights.headWeights), weights.headBiases));
  const [ability, speed, difficulty, timeIntensity] = tf.unstack(tf.reshape(traits, [TOWERS, -1]));
  return { logit: tf.sub(ability, difficulty), logSeconds: tf.sub(timeIntensity, speed), gates };
}

export function loss(
  predicted: { logit: tf.Tensor; logSeconds: tf.Tensor; gates: tf.Tensor },
  observed: { score: Float32Array; logSeconds: Float32Array },
  weights: LossWeights,
): tf.Scalar {
  // Missing values are masked before they reach the device, where NaN is not reliable.
  const known = (values: Float32Array): tf.Tensor => tf.tensor1d(values.map((value) => value || 0));
  const weighted = (terms: tf.Tensor, values: Float32Array, weight: number): tf.Tensor =>
    tf.sum(tf.mul(terms, tf.tensor1d(values.map((value) => (Number.isNaN(value) ? 0 : weight)))));
  const crossEntropy = tf.sub(tf.softplus(predicted.logit), tf.mul(predicted.logit, known(observed.score)));
  const squaredError = tf.square(tf.sub(predicted.logSeconds, known(observed.logSeconds)));
  const misfit = tf.add<tf.Scalar>(
    weighted(crossEntropy, observed.score, weights.score),
    weighted(squaredError, observed.logSeconds, weights.time),
  );
  return weights.balance > 0 ? tf.add(misfit, tf.mul(imbalance(predicted.gates), weights.balance)) : misfit;
}

/** Not in the thesis: −½ ln 4s(1 − s), where s is the text experts' share, summed over responses and gates. */
function imbalance(gates: tf.Tensor): tf.Scalar {
  const byKind = tf.sum(tf.reshape(gates, [-1, gates.shape[2]! / 2]), 1);
  return tf.mul(tf.sum(tf.log(tf.mul(byKind, 2))), -0.5);
}

/** softmax(vᵀ tanh(W h)) within each segment (30–31, 33–34), as segments × inputs. An empty segment gets zeros. */
function attend(inputs: tf.Tensor, membership: tf.Tensor, projection: tf.Tensor, context: tf.Tensor): tf.Tensor {
  const scores = tf.reshape(tf.matMul(tf.tanh(tf.matMul(inputs, projection)), context), [1, -1]);
  const outside = tf.mul(tf.sub(membership, 1), 1e4);
  return tf.mul(tf.softmax(tf.add(scores, outside)), membership);
}

function splitRow(rows: tf.Tensor, { expertColumns, gateColumns }: Layout): tf.Tensor[] {
  return tf.split(rows, [expertColumns, gateColumns], 1);
}

function experts(first: tf.Tensor, inputBias: tf.Tensor, weights: tf.Tensor, biases: tf.Tensor): tf.Tensor {
  const count = first.shape[0];
  const byExpert = tf.transpose(tf.reshape(tf.relu(tf.add(first, inputBias)), [count, -1, WIDTH]), [1, 0, 2]);
  return tf.reshape(tf.transpose(layers(byExpert, weights, biases), [1, 0, 2]), [count, -1]);
}

/** Independent ReLU networks along the leading axis, as one batched product a layer. */
function layers(input: tf.Tensor, weights: tf.Tensor, biases: tf.Tensor): tf.Tensor {
  const layerBiases = tf.unstack(biases);
  return tf
    .unstack(weights)
    .reduce((x, layer, level) => tf.relu(tf.add(tf.matMul(x, layer), layerBiases[level])), input);
}
