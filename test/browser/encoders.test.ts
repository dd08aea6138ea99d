import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openInBrowser } from '../../scripts/browser-module';
import { worstError } from '../support/compare';
import { BERT_BASE, MODEL_CACHE, MULTILINGUAL, SMALL_ENGLISH } from '../support/encoders';
import reference from '../text/reference/encoders.json';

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
