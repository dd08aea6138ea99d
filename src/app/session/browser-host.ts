import type { GpuKind } from '../../compute/gpu';
import type { Fitter } from '../../jobs/fit-task';
import { remoteFitter } from '../../jobs/remote-fitter';
import type { Host } from '../../jobs/schedule';
import { startWorker } from './start-worker';

/** Browsers that do not tell are taken to have this much memory. A quarter of it goes to fits. */
const USUAL_GIGABYTES = 8;

export function browserHost(
  fitScript: string,
  gpu: GpuKind,
  signal: AbortSignal,
  onProgress: Host['onProgress'],
): Host {
  return {
    threads: navigator.hardwareConcurrency,
    memoryBytes: (((navigator as { deviceMemory?: number }).deviceMemory ?? USUAL_GIGABYTES) * 1e9) / 4,
    gpu,
    openFitter() {
      const { call, terminate } = startWorker<Fitter>(fitScript, signal);
      return { fitter: remoteFitter(call), close: terminate };
    },
    onProgress,
  };
}
