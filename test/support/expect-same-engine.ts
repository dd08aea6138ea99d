import { expect } from 'vitest';
import { SimdEngine } from '../../src/models/deep/simd/simd-engine';
import { largest, worstError } from './compare';
import { probe } from './engine-probe';

/** Of each array's largest value. Training is looser, because Adam magnifies rounding in gradients near zero. */
const TOLERANCES = { outputs: 2e-5, gradients: 2e-4, training: 1e-3 };

export async function expectSameAsSimd(name, reference) {
  const simd = await probe(name, ({ layout, bank }) => new SimdEngine(layout, bank));
  for (const [group, tolerance] of Object.entries(TOLERANCES)) {
    expect(Object.keys(simd[group])).toEqual(Object.keys(reference[group]));
    for (const [key, expected] of Object.entries(reference[group])) {
      // An array of zeros has no scale, and fails.
      expect(worstError(simd[group][key], expected) / largest(expected), `${group}: ${key}`).toBeLessThan(tolerance);
    }
  }
  expect(simd.training.lossCurve.at(-1)).toBeLessThan(simd.training.lossCurve[0]);
}
