import { readFileSync, writeFileSync } from 'node:fs';
import { sampleResponses } from './sample-responses';

writeFileSync(
  'public/sample/simulated-responses.csv',
  sampleResponses(readFileSync('public/sample/simulated-items.csv')).csv,
);
