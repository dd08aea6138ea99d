import { execFileSync } from 'node:child_process';
import { BERT_BASE, filesOf, MULTILINGUAL, SMALL_ENGLISH } from './encoders';

export async function setup() {
  // In a process of its own, so that it is the production build that users get.
  execFileSync(process.execPath, ['scripts/build.js'], { env: { ...process.env, NODE_ENV: 'production' } });
  for (const model of [SMALL_ENGLISH, BERT_BASE, MULTILINGUAL]) await filesOf(model);
}
