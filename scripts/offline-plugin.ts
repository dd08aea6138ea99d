import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { transformWithOxc, type Plugin } from 'vite';

const SOURCE = resolve(import.meta.dirname, '../workers/offline.ts');
const PAGE = 'index.html';
/** KaTeX offers these to browsers too old to run the page. */
const UNUSED = /\.(ttf|woff)$/;

/** Writes the service worker, with the list of the build's files in it. */
export function offline(): Plugin {
  return {
    name: 'offline',
    // The tests and benchmarks bundle single modules, which have no page.
    apply: ({ build }) => !build?.rolldownOptions?.input,
    generateBundle(_, bundle) {
      for (const name of Object.keys(bundle)) if (UNUSED.test(name)) delete bundle[name];
    },
    async writeBundle({ dir }, bundle) {
      const inBuild = (path: string): string => join(dir!, path);
      const revision = (path: string): string =>
        createHash('sha1')
          .update(readFileSync(inBuild(path)))
          .digest('hex');
      // Small files first: most features then work offline before the encoders’ runtime has come.
      const paths = readdirSync(dir!, { recursive: true, encoding: 'utf8' })
        .map((path) => path.replaceAll('\\', '/'))
        .filter((path) => path !== PAGE && statSync(inBuild(path)).isFile())
        .sort((a, b) => statSync(inBuild(a)).size - statSync(inBuild(b)).size);
      const files = [...paths, PAGE].map((path) => (path.startsWith('assets/') ? path : `${path}?${revision(path)}`));
      const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry)!.fileName;
      const define = { FILES: JSON.stringify(files), ENTRY: JSON.stringify(entry) };
      const { code } = await transformWithOxc(readFileSync(SOURCE, 'utf8'), SOURCE, { define });
      writeFileSync(inBuild('offline.js'), code.replace('export {};', ''));
    },
  };
}
