import { execFileSync } from 'node:child_process';

export function setup() {
  // In a process of its own, so that it is the production build that users get.
  execFileSync(process.execPath, ['scripts/build.js']);
}
