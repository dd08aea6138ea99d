import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-backend-cpu';
import { expect, test } from 'vitest';
import { Heap } from '../../src/compute/heap';
import { centre, pack, packBelief, ROW, SIZE, unpackBelief } from '../../src/models/plus/belief-rows';
// For the gradients that it registers.
import '../../src/models/deep/tensorflow/tensorflow-engine';
import { BeliefTable } from '../../src/models/plus/belief-table';
import { CellTable } from '../../src/models/plus/cell-table';
import { INPUTS } from '../../src/models/plus/expert-inputs';
import { BLOCKS, ExpertNetwork, OUTPUTS, startingWeights } from '../../src/models/plus/expert-network';
import { anchorAt } from '../../src/models/plus/factors';
import { layTrail, NEIGHBOUR_WIDTH, readNeighbours } from '../../src/models/plus/neighbours';
import { learnOrder } from '../../src/models/plus/order';
import { range } from '../../src/numeric/arrays';
import { diagonal, inverse, timesTransposed, timesVector } from '../../src/numeric/linear-algebra';
import { sigmoid } from '../../src/numeric/logistic';
import { Random } from '../../src/numeric/random';
import { examOf } from '../support/classical';
import { sum, worstError } from '../support/compare';

tf.env().set('IS_NODE', false);
const random = new Random(1);
const normals = (count, scale = 1) => new Float64Array(count).map(() => scale * random.normal());
const dot = (left, right) => sum(Array.from(left, (value, at) => value * right[at]));

function randomBeliefs(heap, count) {
  const table = new BeliefTable(heap, count);
  const beliefs = Array.from({ length: count }, (_, index) => {
    const root = normals(SIZE * SIZE, 0.08);
    const belief = { mean: normals(SIZE, 0.5), covariance: timesTransposed(root, root) };
    table.rows().set(packBelief(belief), ROW * index);
    return belief;
  });
  return { table, beliefs };
}

test('the kernels give a cell’s mean, variance and chance, and a person’s posterior, as the formulas do', () => {
  const heap = new Heap();
  const [persons, items] = [randomBeliefs(heap, 2), randomBeliefs(heap, 7)];
  const cells = new CellTable(heap, { person: new Int32Array(7).fill(1), item: range(7) });
  const sites = cells.newSites();
  const u = persons.beliefs[1];
  const { means, variances } = cells.project(persons.table.beliefs, items.table.beliefs);
  const form = (vector, matrix) => dot(vector, timesVector(matrix, vector));
  expect(
    worstError(
      means,
      items.beliefs.map((g) => dot(u.mean, g.mean)),
    ),
  ).toBeLessThan(1e-5);
  const expected = items.beliefs.map(
    (g) => form(u.mean, g.covariance) + form(g.mean, u.covariance) + dot(u.covariance, g.covariance),
  );
  expect(worstError(variances, expected)).toBeLessThan(1e-5);

  cells.averageLogistic(sites.linear, sites.precision);
  const nodes = Array.from(range(1201), (at) => at / 100 - 6);
  const integral = (mean, cell) =>
    sum(nodes.map((z) => (sigmoid(mean + z * Math.sqrt(expected[cell])) * Math.exp(-(z ** 2) / 2)) / 250.6628));
  expect(worstError(cells.view(sites.linear), Array.from(means, integral))).toBeLessThan(1e-3);

  const [linear, weights] = [cells.view(sites.linear), cells.view(sites.precision)];
  const precision = diagonal(Array(SIZE).fill(1));
  persons.table.resetEvidence(pack([], precision));
  cells.informPersons(persons.table.evidence, items.table.beliefs, sites);
  persons.table.believe();
  const pull = new Float64Array(SIZE);
  items.beliefs.forEach(({ mean, covariance }, cell) => {
    mean.forEach((value, at) => (pull[at] += linear[cell] * value));
    covariance.forEach(
      (value, at) => (precision[at] += weights[cell] * (value + mean[at % SIZE] * mean[Math.floor(at / SIZE)])),
    );
  });
  const found = unpackBelief(persons.table.rows(), 1);
  expect(worstError(found.covariance, inverse(precision))).toBeLessThan(1e-5);
  expect(worstError(found.mean, timesVector(inverse(precision), pull))).toBeLessThan(1e-5);
});

test('cells give the same evidence in runs of a person as scattered, and the same anchor in any part of a large exam', () => {
  const heap = new Heap();
  const [persons, items] = [randomBeliefs(heap, 5).table, randomBeliefs(heap, 11).table];
  const evidence = (order) => {
    const cells = new CellTable(heap, { person: order.map((at) => at / 11), item: order.map((at) => at % 11) });
    const [linear, precision] = [Math.sin, Math.sqrt].map((value) => cells.newColumn(Array.from(order, value)));
    for (const table of [persons, items]) table.resetEvidence(new Float32Array(ROW));
    cells.informPersons(persons.evidence, items.beliefs, { linear, precision });
    cells.informItems(items.evidence, persons.beliefs, { linear, precision });
    return [persons, items].flatMap((table) => [...heap.contents(table.evidence, table.count)]);
  };
  expect(worstError(evidence(range(55)), evidence(range(55).map((at) => (12 * at) % 55)))).toBeLessThan(1e-4);

  const many = range(55 * 1300);
  const factors = { persons: persons.rows(), scores: { rows: items.rows() }, times: null };
  const { logit } = anchorAt(factors, { person: many.map((at) => (at / 11) % 5), item: many.map((at) => at % 11) });
  expect(worstError(logit.subarray(-55), logit.subarray(0, 55))).toBe(0);
});

test('centring moves the means and keeps the covariances', () => {
  const { table, beliefs } = randomBeliefs(new Heap(), 2);
  centre(table.rows(), range(2));
  const { mean, covariance } = unpackBelief(table.rows(), 0);
  const [first, second] = beliefs;
  expect(
    worstError(
      mean,
      first.mean.map((value, at) => (at ? (value - second.mean[at]) / 2 : value)),
    ),
  ).toBeLessThan(1e-6);
  expect(worstError(covariance, first.covariance)).toBeLessThan(1e-6);
});

test('the experts’ outputs and gradients equal those of automatic differentiation', async () => {
  await tf.setBackend('cpu');
  const rows = 9;
  const [inputs, pull] = [INPUTS, OUTPUTS].map((width) => Float32Array.from(normals(rows * width)));
  const weights = startingWeights(random).map((weight) => weight || 0.2 * random.normal());
  const network = new ExpertNetwork(inputs);
  network.write(weights);
  const outputs = network.forward(range(rows)).slice();
  network.backward(pull);

  const x = tf.tensor2d(inputs, [rows, INPUTS]);
  const define = (flat) => {
    const shapes = Object.values(BLOCKS);
    const [experts, gates, readout] = tf
      .split(
        flat,
        shapes.map(([a, b]) => a * b),
      )
      .map((block, at) => tf.reshape(block, shapes[at]));
    const hidden = tf.reshape(tf.relu(tf.matMul(x, experts)), [rows, 4, 16]);
    const shares = tf.softmax(tf.transpose(tf.reshape(tf.matMul(x, gates), [rows, 4, 4]), [0, 2, 1]));
    return tf.matMul(tf.concat([tf.reshape(tf.matMul(shares, hidden), [rows, 64]), x], 1), readout);
  };
  expect(worstError(outputs, define(tf.tensor1d(weights)).dataSync())).toBeLessThan(1e-5);
  const gradient = tf.grad((flat) => tf.sum(tf.mul(define(flat), tf.tensor2d(pull, [rows, OUTPUTS]))))(
    tf.tensor1d(weights),
  );
  expect(worstError(network.gradient(), gradient.dataSync())).toBeLessThan(1e-4);
});

test('neighbours are fading means of the same person’s other residuals', () => {
  const of = (...values) => Float64Array.from(values);
  const known = {
    person: Int32Array.of(0, 1, 1, 1, 1, 1, 2),
    position: of(3, 1, 3, 4, 6, NaN, 5),
    correct: of(1, 1, 0, 1, NaN, 1, 1),
    seconds: of(2, 0.4, -0.8, 2, 0.6, 2, 2).map(Math.exp),
  };
  const constant = (value) => new Float32Array(7).fill(value);
  const trail = layTrail(known, {
    logit: constant(0),
    logSeconds: constant(0),
    noise: constant(1),
    doubt: constant(0),
  });
  const row = new Float32Array(NEIGHBOUR_WIDTH);
  readNeighbours(row, NEIGHBOUR_WIDTH, trail, { person: Int32Array.of(1), position: of(4) });
  // Time and score: for the next item alone, and then halving at each step.
  expect(
    worstError(row.subarray(0, 4), [-0.8 / 2, -0.5 / 2, (-0.8 + 0.4 / 4) / 2.25, (-0.5 + 0.5 / 4) / 2.25]),
  ).toBeLessThan(1e-6);
  expect(worstError(row.subarray(NEIGHBOUR_WIDTH / 2).subarray(0, 4), [0, 0, 0.3 / 1.5, 0])).toBeLessThan(1e-6);
});

test('without positions, the rows’ order stands in, even where the first person skipped an item', () => {
  const rows = ['a,z', 'a,m', 'b,z', 'b,k', 'b,m', 'c,z', 'c,k', 'c,m'];
  const { dataset } = examOf(`person,item,correct\n${rows.map((row) => `${row},1`).join('\n')}`);
  const { usual } = learnOrder(dataset);
  expect(dataset.items.map(({ id }, item) => `${id}${usual[item]}`)).toEqual(['z1', 'm3', 'k2']);
});
