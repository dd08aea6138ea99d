import { expect, test } from 'vitest';
import { run, SCRIPT } from '../support/command';
import { serve } from '../support/installed';

test('a second server takes the next free port and says what that means, and a port that was named is not replaced', async () => {
  const portOf = ({ url }) => Number(new URL(url).port);
  const first = await serve(process.execPath, SCRIPT);
  const second = await serve(process.execPath, SCRIPT);
  expect(portOf(first)).toBeGreaterThanOrEqual(4617);
  expect(portOf(second)).toBeGreaterThan(portOf(first));
  expect(portOf(second)).toBeLessThan(4637);
  await expect.poll(second.notes, { timeout: 20_000 }).toContain('http://127.0.0.1:4617/, is in use');
  expect(run('--no-open', '--port', portOf(first))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Choose another with --port'),
  });
});
