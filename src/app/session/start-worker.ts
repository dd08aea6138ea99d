import { wrap, type Remote } from 'comlink';
import { beforeWorkers } from './offline';

export interface Started<Api> {
  /** Rejects if the worker cannot start, or crashes, where a bare Comlink call would wait for ever. */
  call<Result>(work: (remote: Remote<Api>) => Promise<Result>): Promise<Result>;
  terminate(reason?: unknown): void;
}

/** The worker starts at the first call. `stop` ends it at once, whatever it is doing. */
export function startWorker<Api>(script: string, stop?: AbortSignal, onCrash?: (error: Error) => void): Started<Api> {
  stop?.throwIfAborted();
  const ending = new AbortController();
  const { signal } = ending;
  const terminate = (reason?: unknown): void => ending.abort(reason);
  stop?.addEventListener('abort', () => terminate(stop.reason), { signal });
  const crash = (cause: string): void => {
    if (signal.aborted) return;
    const error = new Error(`A background worker failed: ${cause}. Your work is still here: try again, or save it.`);
    terminate(error);
    onCrash?.(error);
  };
  let remote: Promise<{ api: Remote<Api> }> | undefined;
  const call: Started<Api>['call'] = (work) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => reject(signal.reason);
      signal.addEventListener('abort', fail);
      (remote ??= launch(script, signal, crash).then((worker) => ({ api: wrap<Api>(worker) })))
        .then(({ api }) => work(api))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', fail));
    });
  return { call, terminate };
}

/** A worker can end with no event. It holds a lock for life, so that its end shows. Plain HTTP has no locks. */
const HOLD_LOCK =
  'new Promise((held) => navigator.locks.request(location.href, () => new Promise(() => held(true))).catch(() => held(false))).catch(() => false)';

/** Resolves when the script has run. */
async function launch(script: string, signal: AbortSignal, crash: (cause: string) => void): Promise<Worker> {
  await beforeWorkers();
  signal.throwIfAborted();
  // A worker loaded from a URL escapes the page's Content-Security-Policy. One started from a blob inherits it.
  // The import is dynamic, because in Firefox a nested worker's static one bypasses the service worker.
  const loading = `import(${JSON.stringify(new URL(script, import.meta.url).href)})`;
  const source = `Promise.all([${HOLD_LOCK}, ${loading}]).then(([held]) => postMessage(held), reportError);`;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url, { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  worker.addEventListener('error', (event) => {
    // Unhandled, the error would go on to end the worker that started this one.
    event.preventDefault();
    crash(event.message ?? 'its script could not be loaded');
  });
  const ready = await new Promise<MessageEvent>((resolve) =>
    worker.addEventListener('message', resolve, { once: true }),
  );
  if (ready.data) void navigator.locks.request(url, () => crash('it ended unexpectedly'));
  return worker;
}
