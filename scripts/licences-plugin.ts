import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';

/** Each lets its code or font be passed on inside an MIT-licensed program. Any other fails the build. */
const COMPATIBLE =
  '(MIT OR ISC OR BSD-2-Clause OR BSD-3-Clause OR BlueOak-1.0.0 OR 0BSD OR Unlicense OR OFL-1.1 OR (Apache-2.0 AND BSL-1.0) OR Apache-2.0)';
const RULE = `\n\n${'='.repeat(100)}\n\n`;

type Scanner = Record<'renderChunk' | 'generateBundle', (...given: unknown[]) => void>;

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8').trim();

/** `collect` goes into every bundle, the workers' too, and `write` into the main one, where it adds licences.txt. */
export function licences(): { collect: () => Plugin; write: Plugin } {
  const found = new Map<string, Dependency>();
  const output = (packages: Dependency[]): void => packages.forEach((one) => found.set(nameOf(one), one));
  const allow = { test: COMPATIBLE, failOnUnlicensed: true, failOnViolation: true };
  return {
    collect() {
      const scanner = license({ thirdParty: { output, allow, multipleVersions: true } }) as Scanner;
      return {
        name: 'collect-licences',
        generateBundle(_, bundle) {
          // Left to itself, the scanner misses fonts, WebAssembly, and what a package has already bundled.
          const ids = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
          const modules = Object.fromEntries([...manifestsOf(ids)].map((path) => [path, { renderedLength: 1 }]));
          scanner.renderChunk('', { modules }, { sourcemap: false });
          scanner.generateBundle();
        },
      };
    },
    write: {
      name: 'write-licences',
      generateBundle() {
        // The byte-order mark tells a browser the encoding, where the host does not.
        const source = `\ufeff${[read('../LICENSE'), read('licences-preface.txt'), ...sections(found)].join(RULE)}\n`;
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
      },
    },
  };
}

/** The package.json of each module's package, and of all that those depend on. */
function manifestsOf(moduleIds: string[]): Set<string> {
  const folders = moduleIds.flatMap((id) => id.match(/^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const manifests = new Set(folders.map((folder) => join(folder, 'package.json')));
  for (const manifest of manifests) {
    const { dependencies = {} } = JSON.parse(readFileSync(manifest, 'utf8'));
    for (const name of Object.keys(dependencies).filter((name) => !/^(@types\/|sharp$|onnxruntime-node$)/.test(name))) {
      const places = createRequire(manifest).resolve.paths(`${name}/`)!;
      manifests.add(places.map((folder) => join(folder, name, 'package.json')).find(existsSync)!);
    }
  }
  return manifests;
}

const nameOf = ({ name, version, license }: Dependency): string => `${name} ${version} (${license})`;

/** Packages with the same text share a section. */
function sections(packages: Map<string, Dependency>): string[] {
  const byText = new Map<string, string[]>();
  for (const name of [...packages.keys()].sort()) {
    const { licenseText, noticeText, author, repository } = packages.get(name)!;
    const source = typeof repository === 'string' ? repository : repository?.url;
    const unstated = `The package holds no licence file; the terms of its licence are given elsewhere in this file.
Copyright its authors: ${[author?.name, source].filter(Boolean).join(', ')}`;
    const text = [licenseText ?? unstated, noticeText ?? ''].join('\n\n').trim();
    byText.set(text, [...(byText.get(text) ?? []), name]);
  }
  return [...byText].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
}
