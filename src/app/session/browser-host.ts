import type { GpuKind } from '../../compute/gpu';
import type { Fitter } from '../../jobs/fit-task';
import { remoteFitter } from '../../jobs/remote-fitter';
import type { Host } from '../../jobs/schedule';
import { startWorker, type Started } from './start-worker';

/** Browsers that do not tell are taken to have this much memory. A quarter of it goes to fits. */
const USUAL_GIGABYTES = 8;

export function browserHost(
  fitScript: string,
  gpu: GpuKind,
  signal: AbortSignal,
  onProgress: Host['onProgress'],
  /** For a large exam: a worker ends whenever it is idle, since it would otherwise keep the last fit's memory. */
  briefWorkers = false,
): Host {
  return {
    threads: navigator.hardwareConcurrency,
    memoryBytes: (((navigator as { deviceMemory?: number }).deviceMemory ?? USUAL_GIGABYTES) * 1e9) / 4,
    gpu,
    openFitter() {
      let worker: Started<Fitter> | null = null;
      let tasks = 0;
      const close = (): void => {
        worker?.terminate();
        worker = null;
      };
      const fitter = remoteFitter(async (work) => {
        worker ??= startWorker<Fitter>(fitScript, signal);
        tasks++;
        return worker.call(work).finally(() => --tasks === 0 && briefWorkers && close());
      });
      return { fitter, close };
    },
    onProgress,
  };
}
