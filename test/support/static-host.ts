import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { onTestFinished } from 'vitest';

const BUILT = join(import.meta.dirname, '../../dist/page');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** The built page's files, by path. */
export const BUILD = Object.fromEntries(
  readdirSync(BUILT, { recursive: true })
    .filter((path) => path !== '.stamp' && statSync(join(BUILT, path)).isFile())
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(BUILT, path))]),
);

/** As a later build would be: the page has another title, and every script has another name. */
export function laterBuild(title) {
  const scripts = new Set(Object.keys(BUILD).flatMap((path) => (/^assets.*\.js$/.test(path) ? basename(path) : [])));
  const rename = (text) => text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.has(name) ? `${title}-${name}` : name));
  const rewrite = (text) =>
    rename(text).replace('<title>ItemTempo', `<title>${title}`).replace('index.html?', `$&${title}`);
  return Object.fromEntries(
    Object.entries(BUILD).map(([path, file]) => [
      rename(path),
      /\.(js|html)$/.test(path) ? rewrite(String(file)) : file,
    ]),
  );
}

/**
 * The plainest of hosts, on loopback: it knows four types, never redirects, and by default lets nothing be cached.
 * `folders` maps sub-paths to builds. `intercept` may delay a request, or answer it.
 */
export async function staticHost(folders, headers = {}) {
  const host = { folders, requests: [], intercept: null };
  const server = createServer(async (request, response) => {
    host.requests.push(`${request.method} ${request.url}`);
    await host.intercept?.(request.url, response);
    if (response.headersSent) return;
    const [path] = request.url.split('?');
    for (const [folder, build] of Object.entries(folders)) {
      const name = path.slice(folder.length) || 'index.html';
      if (!`${path}/`.startsWith(folder) || !(name in build)) continue;
      return response
        .writeHead(200, { 'content-type': TYPES[extname(name)] ?? 'text/plain', ...headers })
        .end(build[name]);
    }
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return Object.assign(host, { origin: `http://127.0.0.1:${server.address().port}`, stop });
}

export const worksOffline = (page) => page.getByText('Works offline').waitFor();

/** Everything in the site's caches. */
export const keptPaths = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return all
      .flat()
      .map(({ url }) => url.replace(location.origin, '').split('?')[0])
      .sort();
  });
