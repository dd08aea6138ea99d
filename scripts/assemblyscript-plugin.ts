import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const MODULE_ID = 'virtual:kernels';
const ENTRY = resolve(import.meta.dirname, '../src/compute/kernels/index.ts');
const FLAGS = '-O3 --enable simd --runtime stub --noAssert --use abort= --importMemory --outFile kernels.wasm';

/** Compiles the SIMD kernels into a module that exports their bytes, so no binary is checked in or fetched. */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    resolveId: (id) => (id === MODULE_ID ? `\0${MODULE_ID}` : null),
    async load(id) {
      if (id !== `\0${MODULE_ID}`) return null;
      const { default: compiler } = await import('assemblyscript/asc');
      let base64 = '';
      const { error, stderr } = await compiler.main(['index.ts', '--baseDir', dirname(ENTRY), ...FLAGS.split(' ')], {
        readFile: async (name, folder) => {
          const source = await readFile(join(folder, name), 'utf8').catch(() => null);
          if (source !== null) this.addWatchFile(join(folder, name));
          // A decorator on a function is not TypeScript, so the linter and formatter get it as a comment.
          return source?.replaceAll('// @inline', '@inline') ?? null;
        },
        writeFile: (_name, contents) => void (base64 = Buffer.from(contents).toString('base64')),
      });
      if (error) this.error(stderr.toString());
      return `export default Uint8Array.from(atob('${base64}'), (character) => character.charCodeAt(0));`;
    },
  };
}
