import mjs from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import type { HubModel } from '../../text/catalogue';
import type { Encoder, EncoderDevice } from '../../text/encoder/encoder';
import { downloadModel } from '../../text/encoder/hub';
import type { ModelFiles } from '../../text/encoder/model-files';
import type { PreparedText, Scaling } from '../../text/prepare';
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

  async prepare(
    texts: string[],
    files: ModelFiles | null,
    device: EncoderDevice,
    onShare: (done: number) => void,
    scaling?: Scaling,
  ): Promise<PreparedText> {
    const { prepareText } = await import('../../text/prepare');
    return prepareText(texts, files && (await openEncoder(files, device)), onShare, scaling);
  },
};

export async function openEncoder(files: ModelFiles, device: EncoderDevice): Promise<Encoder> {
  const { Encoder } = await import('../../text/encoder/encoder');
  // One thread: the runtime would start its others from a URL, outside the Content-Security-Policy.
  return Encoder.load(files, { device, threads: 1, wasmPaths: { wasm, mjs } });
}
