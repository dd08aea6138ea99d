// The page's side of workers/offline.ts.

const REMINDER_MS = 10_000;
const CONTROL_MS = 3000;

/** Stays undefined in a worker. */
let registering: Promise<ServiceWorkerRegistration> | undefined;
let controlling: Promise<unknown> | undefined;

/** Resolves to whether the browser now holds every file of the page. It refuses over plain HTTP, or when it is full. */
export async function keepForOffline(): Promise<boolean> {
  try {
    const registration = await (registering = register());
    // After a forced reload there is a service worker, but it does not control the page.
    if (registration.active) await Promise.allSettled([beforeWorkers(), registration.update()]);
    return await askToKeep(registration);
  } catch {
    return false;
  }
}

/** In Firefox, a worker that starts before the service worker controls the page never works offline. */
export async function beforeWorkers(): Promise<unknown> {
  if (!registering) return;
  const timeUp = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, CONTROL_MS));
  return (controlling ??= Promise.race([registering.then(takeControl).catch(() => {}), timeUp()]));
}

async function register(): Promise<ServiceWorkerRegistration> {
  // Registering again would wait until an install under way had ended. Another copy may hold a folder above this one.
  const found = await navigator.serviceWorker.getRegistration();
  return found?.scope === new URL('.', location.href).href ? found : navigator.serviceWorker.register('offline.js');
}

function takeControl({ active, waiting, installing }: ServiceWorkerRegistration): Promise<unknown> | undefined {
  const worker = active ?? waiting ?? installing;
  if (!worker || worker === navigator.serviceWorker.controller) return;
  worker.postMessage('control');
  return new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
}

/** Asks until it is answered, because browsers end a service worker that has had no event for a while. */
function askToKeep(registration: ServiceWorkerRegistration): Promise<boolean> {
  const newest = (registration.installing ?? registration.waiting ?? registration.active)!;
  let reminder: ReturnType<typeof setInterval>;
  return new Promise<boolean>((resolve) => {
    const ask = (): void => {
      if (newest.state === 'redundant') return resolve(false);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      newest.postMessage('keep', [port2]);
    };
    newest.addEventListener('statechange', ask);
    reminder = setInterval(ask, REMINDER_MS);
    ask();
  }).finally(() => clearInterval(reminder));
}
