import { proxy, transfer } from 'comlink';
import type { Runner } from '../runner';
import { readEmbeddings } from './embeddings';
import { lane } from './lane';
import { shareOut, tokensIn } from './shares';
import type { BertWeights, ReadBytes } from './weights';

/** A worker or thread that exposes `lane`. */
export interface LaneWorker {
  call<Result>(work: (remote: typeof lane) => Promise<Result>): Promise<Result>;
  terminate(): void;
}

/** For the workers, the token states and the weights' file, which is in memory after its download. */
const MEMORY_BYTES = 1.4e9;
/** As measured in Chromium: a worker holds the layer in use, the next, and garbage that is yet to be collected. */
const BYTES_PER_WORKER = 100e6;
const BYTES_PER_WIDEST_WEIGHT = 36;

const HERE: LaneWorker = { call: (work) => work(lane), terminate() {} };

/** BERT on our own kernels. The sequences are shared among workers, which need no shared memory. */
export function simdRunner(file: Blob, weights: BertWeights, threads: number, startLane: () => LaneWorker): Runner {
  const { width, innerWidth, layers } = weights;
  const workerBytes = BYTES_PER_WORKER + BYTES_PER_WIDEST_WEIGHT * width * innerWidth;
  const read: ReadBytes = async ({ offset, length }) => {
    const bytes = await file.slice(offset, offset + length).arrayBuffer();
    return transfer(bytes, [bytes]);
  };
  return {
    async run(sequences, onStates, onProgress) {
      const lengths = sequences.map(({ length }) => length);
      const tokens = tokensIn(lengths);
      const free = MEMORY_BYTES - file.size - 4 * width * tokens;
      const most = Math.max(1, Math.min(threads, Math.floor(free / workerBytes)));
      const shares = shareOut(lengths, most);
      const count = Math.min(most, shares.length);
      const workers = count > 1 ? Array.from({ length: count }, startLane) : [HERE];
      let done = 0;
      try {
        const embed = await readEmbeddings(weights, sequences, read);
        const work = async (worker: LaneWorker): Promise<void> => {
          for (let share; (share = shares.shift());) {
            const { start, end, tokens: size } = share;
            const embedded = embed(sequences.slice(start, end));
            const onLayer = proxy(() => onProgress((done += size) / (tokens * layers.length)));
            const sent = transfer(embedded, [embedded.buffer]);
            const states = await worker.call((remote) =>
              remote.runLayers(weights, sent, lengths.slice(start, end), proxy(read), onLayer),
            );
            for (let index = start, at = 0; index < end; index++)
              onStates(index, states.subarray(at, (at += lengths[index] * width)));
          }
        };
        await Promise.all(workers.map(work));
      } finally {
        for (const worker of workers) worker.terminate();
      }
    },
    async dispose() {},
  };
}
