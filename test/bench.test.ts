import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

// Node cannot load the kernels unbundled, so one stray import stops every benchmark.
test('the benchmark loads, and names its parts', () => {
  const command = ['--import', 'tsx', 'bench/main.ts', 'responses.csv', '--only', 'nothing'];
  expect(spawnSync(process.execPath, command, { encoding: 'utf8' }).stderr).toContain('--only takes plus, networks');
});
