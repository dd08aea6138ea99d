import { svelte } from '@sveltejs/vite-plugin-svelte';
import { resolve } from 'node:path';
import { defineConfig, type UserConfig } from 'vite';
import { assemblyScript } from './scripts/assemblyscript-plugin.ts';
import { contentSecurityPolicy } from './scripts/content-security-policy.ts';

const inProject = (path: string): string => resolve(import.meta.dirname, path);

const page: UserConfig = {
  base: './',
  plugins: [svelte(), assemblyScript(), contentSecurityPolicy()],
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', 'module', 'browser', 'development|production'] },
  worker: { format: 'es', plugins: () => [assemblyScript()] },
  build: { outDir: 'dist/page', assetsInlineLimit: 0, chunkSizeWarningLimit: 5000, reportCompressedSize: false },
};

/** The command bundles the same WebAssembly build of Transformers.js as the page, so it needs no native package. */
const command: UserConfig = {
  plugins: [assemblyScript()],
  publicDir: false,
  resolve: {
    alias: {
      '@huggingface/transformers': inProject('node_modules/@huggingface/transformers/dist/transformers.web.js'),
      'onnxruntime-web/webgpu': inProject('node_modules/onnxruntime-web/dist/ort.node.min.mjs'),
    },
  },
  ssr: { noExternal: true, external: ['open', 'highs'] },
  build: {
    ssr: true,
    outDir: 'dist/command',
    rolldownOptions: { input: { main: 'src/cli/main.ts', 'fit-thread': 'workers/fit-thread.ts' } },
  },
};

export default defineConfig(({ mode }) => (mode === 'command' ? command : page));
