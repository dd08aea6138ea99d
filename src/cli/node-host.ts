import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { once } from 'node:events';
import { totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { fitter, type Fitter } from '../jobs/fit-task';
import type { Host } from '../jobs/pool';
import { remoteFitter } from '../jobs/remote-fitter';

/** `threadScript` is the built `workers/fit-thread.ts`. */
export function nodeHost(threads: number, threadScript: URL, say: (note: string) => void): Host {
  let names: string[] = [];
  let lanes = 1;
  return {
    threads,
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity) / 4,
    gpu: 'none',
    withFitter: (work) => (lanes > 1 ? inThread(threadScript, work) : work(fitter)),
    onProgress(progress) {
      if ('plan' in progress) ({ fits: names, lanes } = progress.plan);
      else if ('note' in progress) say(progress.note);
      else if ('finished' in progress) say(`${names[progress.fit]}: trained.`);
      else if (process.stderr.isTTY)
        process.stderr.write(`${names[progress.fit]}: ${Math.round(100 * progress.epoch.done)}% \r`);
    },
  };
}

async function inThread<Result>(script: URL, work: (fitter: Fitter) => Promise<Result>): Promise<Result> {
  const thread = new Worker(script);
  const crashed = once(thread, 'error').then(([error]) => Promise.reject(error as Error));
  try {
    return await Promise.race([work(remoteFitter(wrap<Fitter>(nodeEndpoint(thread)))), crashed]);
  } finally {
    await thread.terminate();
  }
}
