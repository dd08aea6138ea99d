import { wrap, type Remote } from 'comlink';

export interface Started<Api> {
  /** Rejects if the worker cannot start, or crashes, where a bare Comlink call would wait for ever. */
  call<Result>(work: (remote: Remote<Api>) => Promise<Result>): Promise<Result>;
  terminate(reason?: unknown): void;
}

/** `stop` ends the worker at once, whatever it is doing. */
export function startWorker<Api>(script: string, stop?: AbortSignal): Started<Api> {
  stop?.throwIfAborted();
  // A worker loaded from a URL escapes the page's Content-Security-Policy. One started from a blob inherits it.
  const source = `import ${JSON.stringify(new URL(script, import.meta.url).href)};`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
  const remote = wrap<Api>(worker);
  const ending = new AbortController();
  const terminate = (reason?: unknown): void => {
    worker.terminate();
    ending.abort(reason);
  };
  worker.addEventListener('error', (event) => {
    // Unhandled, the error would go on to end the worker that started this one.
    event.preventDefault();
    terminate(new Error(`A background worker failed: ${event.message ?? 'its script could not be loaded'}.`));
  });
  const { signal } = ending;
  stop?.addEventListener('abort', () => terminate(stop.reason), { signal });
  const call: Started<Api>['call'] = (work) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => reject(signal.reason);
      signal.addEventListener('abort', fail);
      work(remote)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', fail));
    });
  return { call, terminate };
}
