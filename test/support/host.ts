import { fitter } from '../../src/jobs/fit-task';

/** Runs every fit in the test's own thread. */
export const hostWith = (changes = {}) => ({
  threads: 1,
  memoryBytes: 4e9,
  gpu: 'none',
  openFitter: () => ({ fitter, close: () => {} }),
  onProgress: () => {},
  ...changes,
});
