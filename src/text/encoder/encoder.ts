import {
  AutoModel,
  env,
  PretrainedConfig,
  Tensor,
  type PreTrainedModel,
  type PreTrainedTokenizer,
} from '@huggingface/transformers';
import { InputError, messageOf } from '../../dataset/input-error';
import { bertGraph, type EncoderConfig } from './bert-graph';
import { readJson, SAFETENSORS, type ModelFiles } from './model-files';
import { listTensors } from './safetensors';
import { loadTokenizer } from './tokenizer';
import { batchByLength, planWindows } from './windows';

export type EncoderDevice = 'webgpu' | 'wasm';

export interface EncoderRuntime {
  device: EncoderDevice;
  threads: number;
  /** Our own copy of ONNX Runtime. Left unset, Transformers.js would fetch one from a CDN. */
  wasmPaths: { wasm: string; mjs: string };
}

export interface Tokens {
  ids: number[];
  /** As the vocabulary spells them; null for the unknown token. */
  pieces: (string | null)[];
}

const MOST_POSITIONS = 512;
/** A GPU needs large batches to be busy. On a CPU small ones are as fast, and waste less on padding. */
const BATCH_TOKENS: Record<EncoderDevice, number> = { webgpu: 4096, wasm: 256 };

/** A frozen BERT-like model, from text to one state per token. */
export class Encoder {
  private constructor(
    private readonly tokenizer: PreTrainedTokenizer,
    private readonly model: PreTrainedModel,
    private readonly config: EncoderConfig,
    readonly device: EncoderDevice,
  ) {}

  static async load(files: ModelFiles, runtime: EncoderRuntime): Promise<Encoder> {
    const config = await readJson<EncoderConfig>(files, 'config.json');
    if (config.hidden_size % 4 !== 0)
      throw new InputError(`The encoder's config.json needs a "hidden_size" that is a multiple of four.`);
    try {
      return new Encoder(await loadTokenizer(files), await loadModel(files, config, runtime), config, runtime.device);
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(`The encoder could not be loaded: ${messageOf(error)}`);
    }
  }

  get width(): number {
    return this.config.hidden_size;
  }

  /** Without the tokens that open and close a sequence. */
  tokenize(text: string): Tokens {
    const ids = this.tokenizer.encode(text, { add_special_tokens: false });
    const pieces = this.tokenizer
      .tokenize(text)
      .map((piece, index) => (ids[index] === this.tokenizer.unk_token_id ? null : piece));
    return { ids, pieces };
  }

  /** For each sentence, a row of `width` floats per token. */
  async encode(sentences: number[][], onProgress: (done: number) => void): Promise<Float32Array[]> {
    const { width } = this;
    const [opening, closing] = this.tokenizer.encode('');
    const size = Math.min(MOST_POSITIONS, this.config.max_position_embeddings ?? MOST_POSITIONS) - 2;
    const windows = sentences.flatMap((ids, sentence) =>
      planWindows(ids.length, size).map((window) => ({ ...window, sentence })),
    );
    const states = sentences.map((ids) => new Float32Array(ids.length * width));
    const batches = batchByLength(windows, BATCH_TOKENS[this.device]);
    for (const [index, batch] of batches.entries()) {
      const sequences = batch.map(({ sentence, start, end }) => [
        opening,
        ...sentences[sentence].slice(start, end),
        closing,
      ]);
      const output = await this.run(sequences);
      batch.forEach(({ sentence, start, kept }, row) => {
        const first = row * sequences[0].length + 1 - start;
        states[sentence].set(
          output.subarray((first + kept.start) * width, (first + kept.end) * width),
          kept.start * width,
        );
      });
      onProgress((index + 1) / batches.length);
    }
    return states;
  }

  async dispose(): Promise<void> {
    await this.model.dispose();
  }

  /** The first sequence is the longest. */
  private async run(sequences: number[][]): Promise<Float32Array> {
    const { length } = sequences[0];
    const tensor = (value: (ids: number[], position: number) => number): Tensor => {
      const values = sequences.flatMap((ids) => Array.from({ length }, (_, position) => BigInt(value(ids, position))));
      return new Tensor('int64', BigInt64Array.from(values), [sequences.length, length]);
    };
    const { last_hidden_state: output } = (await this.model({
      input_ids: tensor((ids, position) => ids[position] ?? this.tokenizer.pad_token_id ?? 0),
      attention_mask: tensor((ids, position) => Number(position < ids.length)),
      position_ids: tensor((_, position) => position),
    })) as { last_hidden_state?: Tensor };
    const states = output?.data;
    if (!(states instanceof Float32Array) || !states.every(Number.isFinite))
      throw new InputError('The encoder gave no usable token states.');
    return states;
  }
}

async function loadModel(
  files: ModelFiles,
  config: EncoderConfig,
  { device, threads, wasmPaths }: EncoderRuntime,
): Promise<PreTrainedModel> {
  const exported = files['onnx/model.onnx'] ?? files['model.onnx'];
  const weights = exported ? null : new Uint8Array(await files[SAFETENSORS].arrayBuffer());
  const graph = weights ? new Blob([bertGraph(config, listTensors(weights))]) : exported;
  // Transformers.js gets the graph as if from its cache, and is given no way to the network.
  Object.assign(env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    useWasmCache: false,
    useCustomCache: true,
    customCache: {
      match: async (key: string) => (key.endsWith('.onnx') ? new Response(graph) : undefined),
      put: async () => {},
    },
    fetch: async () => new Response(null, { status: 404 }),
  });
  Object.assign(env.backends.onnx.wasm!, { wasmPaths, numThreads: threads });
  return AutoModel.from_pretrained('encoder', {
    config: new PretrainedConfig({ model_type: 'bert', ...config }),
    dtype: 'fp32',
    device: 'auto',
    session_options: {
      executionProviders: [device],
      ...(weights && { externalData: [{ path: SAFETENSORS, data: weights }] }),
    },
  });
}
