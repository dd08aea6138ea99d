import { proxy, type Remote } from 'comlink';
import type { Fitter } from './fit-task';

/** A fitter in another thread. Callbacks cannot be copied there, so they go as proxies. */
export function remoteFitter(remote: Remote<Fitter>): Fitter {
  return {
    fit: (task, onEvent) => remote.fit(task, proxy(onEvent)),
    fasterEngine: (exam, options, lanes) => remote.fasterEngine(exam, options, lanes),
  };
}
