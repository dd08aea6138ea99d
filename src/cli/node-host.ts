import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { once } from 'node:events';
import { totalmem } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { fitter, type Fitter } from '../jobs/fit-task';
import type { OpenFitter } from '../jobs/pool';
import { remoteFitter } from '../jobs/remote-fitter';
import type { Host } from '../jobs/schedule';
import { showProgress } from './terminal';

/** `threadScript` is the built `workers/fit-thread.ts`. */
export function nodeHost(threads: number, threadScript: URL, say: (note: string) => void): Host {
  let names: string[] = [];
  const said = new Set<string>();
  return {
    threads,
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity) / 4,
    gpu: 'none',
    openFitter: (lanes) => (lanes > 1 ? openThread(threadScript) : { fitter, close: () => {} }),
    onProgress(event) {
      if ('plan' in event) names = event.plan.fits;
      else if ('note' in event && !said.has(event.note)) {
        said.add(event.note);
        say(event.note);
      } else if ('finished' in event) say(`${names[event.fit]}: done.`);
      else if ('progress' in event) showProgress(names[event.fit], event.progress.done);
    },
  };
}

function openThread(script: URL): OpenFitter {
  // Node 20 can abort when a thread ends while its code is being optimised in the background.
  setFlagsFromString('--no-concurrent-recompilation');
  const thread = new Worker(script);
  const remote = wrap<Fitter>(nodeEndpoint(thread));
  // It resolves to the error, so that a crash while no call is waiting is not an unhandled rejection.
  const crash = once(thread, 'error');
  return {
    fitter: remoteFitter(async (work) => {
      const ended = await Promise.race([work(remote).then((result) => ({ result })), crash]);
      if (Array.isArray(ended)) throw ended[0];
      return ended.result;
    }),
    close: () => void thread.terminate(),
  };
}
