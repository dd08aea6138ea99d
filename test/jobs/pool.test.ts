import { expect, test } from 'vitest';
import { simulatedExam } from '../../scripts/simulated-exam';
import { fitter } from '../../src/jobs/fit-task';
import { bytesPerFit, runFits } from '../../src/jobs/pool';
import { DEFAULT_SETTINGS } from '../../src/jobs/settings';
import { hostWith } from '../support/host';

const { exam } = simulatedExam({ persons: 30, items: 10 });
const FITS = [0, 1, 2, 3, 4].map((number) => ({ name: `${number}`, prepare: () => ({ number }) }));

/** Runs stand-in fits, and reports how many ran at once and on which engine. The race always names WebGPU. */
async function observe(host, engine = 'auto') {
  const seen = { running: 0, most: 0 };
  const standIn = {
    fasterEngine: async () => 'webgpu',
    async fit({ number, options }) {
      seen.most = Math.max(seen.most, ++seen.running);
      await new Promise((resolve) => setTimeout(resolve, 5 - number));
      seen.running--;
      return { number, engine: options.engine };
    },
  };
  const withFitter = (work) => work(standIn);
  const outcomes = await runFits(exam, FITS, { ...DEFAULT_SETTINGS, engine }, hostWith({ ...host, withFitter }));
  expect(outcomes.map(({ number }) => number)).toEqual([0, 1, 2, 3, 4]);
  return [outcomes[0].engine, seen.most];
}

test('fits take every core, as far as the memory budget allows', async () => {
  expect(await observe({ threads: 4 })).toEqual(['simd', 4]);
  expect(await observe({ threads: 4, memoryBytes: 2.5 * bytesPerFit(exam, 3) })).toEqual(['simd', 2]);
  expect(await observe({ threads: 4, memoryBytes: 1 })).toEqual(['simd', 1]);
});

test('only a hardware adapter enters the race, and the user’s choice overrides it', async () => {
  expect(await observe({ threads: 2, gpu: 'hardware' })).toEqual(['webgpu', 1]);
  expect(await observe({ threads: 2, gpu: 'software' })).toEqual(['simd', 2]);
  expect(await observe({ threads: 2, gpu: 'hardware' }, 'simd')).toEqual(['simd', 2]);
  expect(await observe({ threads: 2, gpu: 'software' }, 'webgpu')).toEqual(['webgpu', 1]);
});

test('a GPU engine that cannot start loses the race, even to a very slow CPU', async () => {
  expect(await fitter.fasterEngine(exam, DEFAULT_SETTINGS, 1e-6)).toBe('simd');
});
