import type { Encoder } from '../text/encoder/encoder';
import type { lane } from '../text/encoder/simd/lane';
import { encoderFiles } from './encoder-files';
import { startThread } from './start-thread';

/** Runs on WebAssembly, as the page does. */
export async function openEncoder(name: string, threads: number, say: (note: string) => void): Promise<Encoder> {
  const files = await encoderFiles(name, say);
  // Under Node, Transformers.js looks for a native runtime unless it finds one here.
  Object.assign(globalThis, { [Symbol.for('onnxruntime')]: await import('onnxruntime-web/webgpu') });
  const { Encoder } = await import('../text/encoder/encoder');
  // The build puts these beside the command.
  const runtime = (extension: string): string => import.meta.resolve(`./ort-wasm-simd-threaded.${extension}`);
  return Encoder.load(files, {
    device: 'wasm',
    threads,
    onnxThreads: threads,
    startLane: () => startThread<typeof lane>(new URL('encoder-thread.js', import.meta.url)),
    wasmPaths: { wasm: runtime('wasm'), mjs: runtime('mjs') },
  });
}
