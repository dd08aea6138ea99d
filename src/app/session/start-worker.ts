import { wrap, type Remote } from 'comlink';
import { beforeWorkers } from './offline';

export interface Started<Api> {
  /** Rejects if the worker cannot start, or crashes, where a bare Comlink call would wait for ever. */
  call<Result>(work: (remote: Remote<Api>) => Promise<Result>): Promise<Result>;
  terminate(reason?: unknown): void;
}

/** The worker starts at the first call. `stop` ends it at once, whatever it is doing. */
export function startWorker<Api>(script: string, stop?: AbortSignal): Started<Api> {
  stop?.throwIfAborted();
  const ending = new AbortController();
  const { signal } = ending;
  const terminate = (reason?: unknown): void => ending.abort(reason);
  stop?.addEventListener('abort', () => terminate(stop.reason), { signal });
  let remote: Promise<{ api: Remote<Api> }> | undefined;
  const call: Started<Api>['call'] = (work) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => reject(signal.reason);
      signal.addEventListener('abort', fail);
      (remote ??= launch(script, ending).then((worker) => ({ api: wrap<Api>(worker) })))
        .then(({ api }) => work(api))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', fail));
    });
  return { call, terminate };
}

/** Resolves when the script has run. A failure, then or later, aborts `ending`, which ends the worker. */
async function launch(script: string, ending: AbortController): Promise<Worker> {
  await beforeWorkers();
  ending.signal.throwIfAborted();
  // A worker loaded from a URL escapes the page's Content-Security-Policy. One started from a blob inherits it.
  // The import is dynamic, because in Firefox a nested worker's static one bypasses the service worker.
  const source = `import(${JSON.stringify(new URL(script, import.meta.url).href)}).then(() => postMessage(0), reportError);`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
  ending.signal.addEventListener('abort', () => worker.terminate());
  worker.addEventListener('error', (event) => {
    // Unhandled, the error would go on to end the worker that started this one.
    event.preventDefault();
    ending.abort(new Error(`A background worker failed: ${event.message ?? 'its script could not be loaded'}.`));
  });
  await new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
  return worker;
}
