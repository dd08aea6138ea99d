import { svelte } from '@sveltejs/vite-plugin-svelte';
import { resolve } from 'node:path';
import { defineConfig, type UserConfig } from 'vite';
import { assemblyScript } from './scripts/assemblyscript-plugin.ts';
import { beside } from './scripts/beside-plugin.ts';
import { contentSecurityPolicy } from './scripts/content-security-policy.ts';
import { licences } from './scripts/licences-plugin.ts';
import { offline } from './scripts/offline-plugin.ts';

const inProject = (path: string): string => resolve(import.meta.dirname, path);

const credits = licences();
/** Many hosts do not know .mjs, and a browser refuses a module of an unknown type. */
const output = {
  assetFileNames: ({ names }: { names: string[] }) =>
    `assets/[name]-[hash]${names[0]?.endsWith('.mjs') ? '.js' : '[extname]'}`,
};

const page: UserConfig = {
  base: './',
  plugins: [svelte(), assemblyScript(), contentSecurityPolicy(), credits.collect(), credits.write, offline()],
  resolve: {
    alias: { '@stdlib/assert-has-generator-support': inProject('scripts/has-generators.cjs') },
    conditions: ['onnxruntime-web-use-extern-wasm', 'module', 'browser', 'development|production'],
  },
  worker: { format: 'es', plugins: () => [assemblyScript(), credits.collect()], rolldownOptions: { output } },
  build: {
    outDir: 'dist/page',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    rolldownOptions: { output },
  },
};

const RUNTIMES = [
  'highs/runtime',
  'onnxruntime-web/ort-wasm-simd-threaded.wasm',
  'onnxruntime-web/ort-wasm-simd-threaded.mjs',
];

/** The command bundles all that it needs, with the page's WebAssembly build of Transformers.js, so the package has no dependency. */
const command: UserConfig = {
  plugins: [assemblyScript(), beside(RUNTIMES), credits.collect(), credits.write],
  publicDir: false,
  resolve: {
    alias: {
      '@huggingface/transformers': inProject('node_modules/@huggingface/transformers/dist/transformers.web.js'),
      'onnxruntime-web/webgpu': inProject('node_modules/onnxruntime-web/dist/ort.node.min.mjs'),
    },
  },
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/command',
    assetsDir: '',
    rolldownOptions: {
      input: {
        main: 'src/cli/main.ts',
        'fit-thread': 'workers/fit-thread.ts',
        'encoder-thread': 'workers/encoder-thread.ts',
      },
    },
  },
};

export default defineConfig(({ mode }) => (mode === 'command' ? command : page));
