import { proxy, type Remote } from 'comlink';
import type { Fitter } from './fit-task';

/** A fitter in another thread. `call` must reject if that thread ends. Callbacks go there as proxies. */
export function remoteFitter(
  call: <Result>(work: (remote: Remote<Fitter>) => Promise<Result>) => Promise<Result>,
): Fitter {
  return {
    fit: (task, onEvent) => call((remote) => remote.fit(task, proxy(onEvent))),
    fitPart: (task, onEvent) => call((remote) => remote.fitPart(task, proxy(onEvent))),
    validate: (task, onEvent) => call((remote) => remote.validate(task, proxy(onEvent))),
    fasterEngine: (task, load) => call((remote) => remote.fasterEngine(task, load)),
  };
}
