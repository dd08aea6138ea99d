import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openInBrowser } from '../../scripts/browser-module';
import { correlation } from '../support/compare';
import { MODEL_CACHE } from '../support/encoders';
import { CASES } from '../support/engine-probe';
import { expectSameAsSimd } from '../support/expect-same-engine';

const chromium = await openInBrowser(join(import.meta.dirname, 'in-worker.ts'), MODEL_CACHE);
afterAll(() => chromium.close());

test('Chromium has a WebGPU adapter', async () => {
  expect(['hardware', 'software']).toContain(await chromium.call('detectGpu'));
});

test.each(Object.keys(CASES))('training on WebGPU equals the kernels: %s', async (name) => {
  await expectSameAsSimd(name, await chromium.call('probeWebGpu', name));
});

test('stacked fits share their dispatches, and each ends exactly as it does alone', async () => {
  const { alone, stacked } = await chromium.call('stackEpochs', ['no text', 'token states', 'balanced gates']);
  expect(stacked.weights).toEqual(alone.flatMap(({ weights }) => weights));
  expect(stacked.dispatches).toBeLessThan(1.2 * Math.max(...alone.map(({ dispatches }) => dispatches)));
});

test('a fit whose device is lost carries on from where it was, on the CPU, and says so', async () => {
  const { simd, first, second, devices } = await chromium.call('loseDevice', 2);
  expect(devices).toBe(2);
  for (const { summary, notes, logit, events } of [first, second]) {
    expect(summary).toMatchObject({ engine: 'simd', converged: true });
    expect([...new Set(notes)]).toEqual([expect.stringContaining('carried on with WebAssembly SIMD')]);
    const epochs = events.flatMap(({ epoch }) => epoch ?? []);
    expect(events.findIndex(({ note }) => note)).toBe(2);
    expect(epochs.slice(0, 4).map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4]);
    expect(epochs[2].trainingLoss).toBeLessThan(epochs[0].trainingLoss);
    for (const [loss, value] of Object.entries(simd.summary.validation))
      expect(Math.abs(summary.validation[loss] - value), loss).toBeLessThan(0.005);
    expect(correlation(logit, simd.logit)).toBeGreaterThan(0.99);
  }
});

test('the race picks WebGPU when it is the faster, unless its driver computes wrongly', async () => {
  expect(await chromium.call('raceSlowCpu', false)).toBe('webgpu');
  expect(await chromium.call('raceSlowCpu', true)).toBe('simd');
});
