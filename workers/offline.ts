/// <reference lib="webworker" />
// The service worker. No Content-Security-Policy binds it, so it imports nothing, and it touches only the build's files.
//
// A new version waits, as usual, until no tab uses this one, and only then are old files removed. Users do not wait
// with it: all versions share a cache, and the page comes from the site when the site answers.

declare const self: ServiceWorkerGlobalScope;
/** From the build. A path whose name holds no hash has one as its query. The page is last. */
declare const FILES: string[];
/** The script that this version's page names. */
declare const ENTRY: string;

const PATIENCE_MS = 3000;
const { scope } = self.registration;
const CACHE = `itemtempo ${scope}`;
const PAGE = `${scope}index.html`;
const urls = FILES.map((path) => scope + path);
const withoutQuery = (url: string): string => url.split(/[?#]/)[0];

let keeping: Promise<void> | null = null;
/** Ends a first install early, for a page that needs control now. Its request to keep the files sees them through. */
let hurry = (): void => {};

self.addEventListener('install', (event) => {
  event.waitUntil(Promise.race([keepFiles(), new Promise<void>((resolve) => (hurry = resolve))]));
});

self.addEventListener('activate', (event) => event.waitUntil(Promise.all([self.clients.claim(), removeOldFiles()])));

self.addEventListener('message', (event) => {
  const answer = (kept: boolean) => (): void => event.ports[0].postMessage(kept);
  if (event.data === 'keep') event.waitUntil(keepFiles().then(answer(true), answer(false)));
  else if (event.data === 'control' && self.registration.active) event.waitUntil(self.clients.claim());
  else if (event.data === 'control') hurry();
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  const url = withoutQuery(request.url) === scope ? PAGE : withoutQuery(request.url);
  if (url.startsWith(`${scope}assets/`)) event.respondWith(keptFirst(request));
  else if (urls.some((own) => withoutQuery(own) === url)) event.respondWith(siteFirst(request, url));
});

/** Fetches what is missing. In order, so that a page in the cache has all its files there. */
function keepFiles(): Promise<void> {
  const keep = async (): Promise<void> => {
    const cache = await caches.open(CACHE);
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    for (const url of urls) if (!kept.has(url)) await cache.put(url, await download(url));
  };
  return (keeping ??= keep().finally(() => (keeping = null)));
}

async function download(url: string): Promise<Response> {
  const file = withoutQuery(url);
  const response = await fetch(file, { cache: 'no-cache', priority: 'low', referrerPolicy: 'no-referrer' });
  // A host may answer with a sign-in page, or with another version's page, and call it a success.
  const genuine =
    file === PAGE
      ? (await response.clone().text()).includes(ENTRY)
      : !response.headers.get('content-type')?.includes('text/html');
  if (!response.ok || !genuine) throw new Error(`The site did not give ${file}.`);
  // A copy, because a response that was redirected cannot answer a navigation.
  return new Response(response.body, response);
}

async function removeOldFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const others = (await cache.keys()).filter(({ url }) => !urls.includes(url));
  // Some would be a newer version's.
  if (self.registration.installing || self.registration.waiting) return;
  await Promise.all(others.map((request) => cache.delete(request)));
}

async function keptFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

async function siteFirst(request: Request, url: string): Promise<Response> {
  const fromSite = fetch(request, { cache: 'no-cache' });
  const patience = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const answer = await Promise.race([fromSite.catch(() => null), patience]);
  if (answer && answer.status !== 404 && answer.status < 500) return answer;
  const versions = await (await caches.open(CACHE)).matchAll(url, { ignoreSearch: true, ignoreVary: true });
  return versions.at(-1) ?? fromSite;
}

export {};
