import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { TensorFlowEngine } from '../../src/models/deep/tensorflow/tensorflow-engine';
import { CASES, probe } from '../support/engine-probe';
import { expectSameAsSimd } from '../support/expect-same-engine';

tf.env().set('IS_NODE', false);

test.each(Object.keys(CASES))(
  'the kernels equal TensorFlow.js in outputs, gradients and loss curve: %s',
  async (name) => {
    await expectSameAsSimd(name, await probe(name, ({ layout }) => new TensorFlowEngine(layout)));
    expect(tf.memory().numTensors, 'tensors left over').toBe(0);
  },
);
