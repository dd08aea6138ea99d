import { mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { serveFolder } from '../src/cli/serve';
import { launchChromium } from './chromium';

type Functions = Record<string, (...args: never[]) => Promise<unknown>>;

export interface BrowserModule<Exports extends Functions> {
  browserVersion: string;
  /** Each call has a new worker. Its arguments and result are plain data. */
  call<Name extends keyof Exports & string>(name: Name, ...args: Parameters<Exports[Name]>): ReturnType<Exports[Name]>;
  close(): Promise<void>;
}

/** Bundles a module as the page is bundled, to run in Chromium. It can fetch what lies in `files` under `/files/`. */
export async function openInBrowser<Exports extends Functions>(
  entry: string,
  files: string,
): Promise<BrowserModule<Exports>> {
  const outDir = await mkdtemp(join(tmpdir(), 'itemtempo-'));
  const rolldownOptions = {
    input: entry,
    preserveEntrySignatures: 'strict' as const,
    output: { entryFileNames: 'entry.js' },
  };
  await build({ logLevel: 'error', publicDir: false, build: { outDir, modulePreload: false, rolldownOptions } });
  await writeFile(join(outDir, 'index.html'), '<!doctype html>');
  await writeFile(
    join(outDir, 'worker.js'),
    `onmessage = ({ data: [name, args] }) => import('./entry.js').then((module) => module[name](...args))
       .then((result) => postMessage({ result }), (error) => postMessage({ error: String(error?.stack ?? error) }));`,
  );
  await symlink(files, join(outDir, 'files'), 'junction');
  const { server, url } = await serveFolder(outDir, 0);
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(url);
  return {
    browserVersion: browser.version(),
    call: (name, ...args) => page.evaluate(callInWorker, [name, args]) as never,
    async close() {
      await browser.close();
      server.close();
      await rm(outDir, { recursive: true });
    },
  };
}

function callInWorker(message: unknown): Promise<unknown> {
  const worker = new Worker('worker.js', { type: 'module' });
  worker.postMessage(message);
  return new Promise((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => (data.error ? reject(data.error) : resolve(data.result)));
    worker.addEventListener('error', (event) => reject(event.message));
  }).finally(() => worker.terminate());
}
