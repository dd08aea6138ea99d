import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Plugin } from 'vite';

/** Copies packages' files into the build, under their own names, for code that looks for them beside itself. */
export function beside(files: string[]): Plugin {
  return {
    name: 'beside',
    generateBundle() {
      for (const path of files.map((file) => createRequire(import.meta.url).resolve(file)))
        this.emitFile({ type: 'asset', fileName: basename(path), source: readFileSync(path) });
    },
  };
}
