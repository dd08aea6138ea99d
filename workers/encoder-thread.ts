import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { parentPort } from 'node:worker_threads';
import { lane } from '../src/text/encoder/simd/lane';

expose(lane, nodeEndpoint(parentPort!));
