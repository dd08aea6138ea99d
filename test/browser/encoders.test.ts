import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openInBrowser } from '../../scripts/browser-module';
import { worstError } from '../support/compare';
import { BERT_BASE, filesOf, MODEL_CACHE, MULTILINGUAL, SMALL_ENGLISH } from '../support/encoders';
import reference from '../text/reference/encoders.json';

for (const model of [SMALL_ENGLISH, BERT_BASE, MULTILINGUAL]) await filesOf(model);
const chromium = await openInBrowser(join(import.meta.dirname, 'in-worker.ts'), MODEL_CACHE);
afterAll(() => chromium.close());

const CASES = [
  [BERT_BASE.id, 'wasm', BERT_BASE],
  [BERT_BASE.id, 'webgpu', BERT_BASE],
  ['sentence-transformers/all-MiniLM-L6-v2', 'wasm', SMALL_ENGLISH],
  ['sentence-transformers/all-MiniLM-L6-v2', 'webgpu', SMALL_ENGLISH],
  [MULTILINGUAL.id, 'wasm', MULTILINGUAL],
  [MULTILINGUAL.id, 'webgpu', MULTILINGUAL],
];

test.each(CASES)('%s on %s gives the token ids and states of Python’s transformers', async (name, device, model) => {
  const { ids, states, usedGpu } = await chromium.call('encode', model, device, reference.sentences);
  const expected = reference.models[name];
  expect(usedGpu).toBe(device === 'webgpu');
  expect(ids).toEqual(expected.map((sentence) => sentence.ids));
  expected.forEach((sentence, index) => {
    const sampled = states[index].filter((_, at) => at % reference.stride === 0);
    expect(worstError(sampled, sentence.states)).toBeLessThan(1e-3);
  });
});

test('a sentence longer than the encoder is windowed, and no token is dropped', async () => {
  const counting = (from, to) => Array.from({ length: to - from }, (_, index) => `word ${from + index} and`).join(' ');
  // With 510 tokens a window, the second window starts at token 384 and is kept from 447.
  const { ids, states } = await chromium.call('encode', SMALL_ENGLISH, 'wasm', [counting(0, 250), counting(128, 250)]);
  expect(ids.map(({ length }) => length)).toEqual([750, 366]);
  expect(worstError(states[0].slice(447 * 384), states[1].slice(63 * 384))).toBeLessThan(1e-4);
});

test.each([
  { seed: 11, word: 'silver' },
  { seed: 12, word: 'yellow' },
])('attention ranks the planted word $word first in 80% of the held-out items that have it', async (bank) => {
  const leaders = await chromium.call('mostAttendedWords', SMALL_ENGLISH, bank);
  expect(leaders.length).toBeGreaterThan(20);
  expect(leaders.filter((word) => word === bank.word).length / leaders.length).toBeGreaterThanOrEqual(0.8);
});
