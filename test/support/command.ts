import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { MODEL_CACHE } from './encoders';

export const SCRIPT = join(import.meta.dirname, '../../scripts/cli.js');
/** Where a test file's commands are typed. */
export const folder = mkdtempSync(join(tmpdir(), 'itemtempo-'));
export const env = { ...process.env, INIT_CWD: folder, ITEMTEMPO_CACHE: MODEL_CACHE };
afterAll(() => rmSync(folder, { recursive: true }));

export const run = (...args) =>
  spawnSync(process.execPath, [SCRIPT, ...args], { env, encoding: 'utf8', maxBuffer: 1e8 });
export const write = (name, contents) => writeFileSync(join(folder, name), contents);

export function outputOf(...args) {
  const { status, stdout, stderr } = run(...args);
  expect(status, stderr).toBe(0);
  return stdout;
}
