import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import { parentPort } from 'node:worker_threads';
import { fitter } from '../src/jobs/fit-task';

expose(fitter, nodeEndpoint(parentPort!));
