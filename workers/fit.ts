import { expose } from 'comlink';
import { fitter } from '../src/jobs/fit-task';

expose(fitter);
