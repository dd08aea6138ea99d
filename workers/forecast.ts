import { expose } from 'comlink';
import { forecast } from '../src/jobs/forecast';

expose({ forecast });
