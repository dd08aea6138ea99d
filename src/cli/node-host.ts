import { totalmem } from 'node:os';
import { fitter, type Fitter } from '../jobs/fit-task';
import type { OpenFitter } from '../jobs/pool';
import { remoteFitter } from '../jobs/remote-fitter';
import type { Host } from '../jobs/schedule';
import { startThread } from './start-thread';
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
  const { call, terminate } = startThread<Fitter>(script);
  return { fitter: remoteFitter(call), close: terminate };
}
