import { transfer } from 'comlink';
import mjs from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import type { HubModel } from '../../text/catalogue';
import type { Encoder, EncoderDevice } from '../../text/encoder/encoder';
import { downloadModel } from '../../text/encoder/hub';
import type { ModelFiles } from '../../text/encoder/model-files';
import type { lane } from '../../text/encoder/simd/lane';
import type { PreparedText, Scaling } from '../../text/prepare';
import { startWorker } from './start-worker';
import { encoderCache } from './storage';

/** What the text worker offers. The worker that downloads is never given any text. */
export const textService = {
  async download(model: HubModel, onShare: (done: number) => void): Promise<{ files: ModelFiles; cached: boolean }> {
    let cached = true;
    let percent = -1;
    const files = await downloadModel(
      model,
      encoderCache(() => (cached = false)),
      (bytes) => {
        const reached = Math.floor((100 * bytes) / model.bytes);
        if (reached > percent) onShare(Math.min(100, (percent = reached)) / 100);
      },
    );
    return { files, cached };
  },

  /** `script` is this worker's own, from which it starts others to share the encoding. */
  async prepare(
    script: string,
    texts: string[],
    files: ModelFiles | null,
    device: EncoderDevice,
    onShare: (done: number) => void,
    scaling?: Scaling,
  ): Promise<PreparedText> {
    const { prepareText } = await import('../../text/prepare');
    const text = await prepareText(texts, files && (await openEncoder(files, device, script)), onShare, scaling);
    return transfer(
      text,
      text.features.items.map(({ states }) => states.buffer),
    );
  },

  async runLayers(...job: Parameters<typeof lane.runLayers>): Promise<Float32Array> {
    const { lane } = await import('../../text/encoder/simd/lane');
    return lane.runLayers(...job);
  },
};

export async function openEncoder(
  files: ModelFiles,
  device: EncoderDevice,
  script: string,
  threads = navigator.hardwareConcurrency,
): Promise<Encoder> {
  const { Encoder } = await import('../../text/encoder/encoder');
  const startLane = () => startWorker<typeof lane>(script);
  // ONNX Runtime would start its other threads from a URL, outside the Content-Security-Policy.
  return Encoder.load(files, { device, threads, startLane, onnxThreads: 1, wasmPaths: { wasm, mjs } });
}
