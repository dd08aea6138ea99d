// npm run test:install. These take the last commit, not the working tree.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { version } from '../../package.json';
import { emptyFolder, expectEveryCommand, ROOT, typeIn } from '../support/installed';

vi.setConfig({ testTimeout: 900_000 });

async function freshClone() {
  const clone = emptyFolder();
  await typeIn(ROOT, 'git', 'clone', '--quiet', '.', clone);
  return clone;
}

test('a git URL installs, and no script runs but our build, even where scripts are allowed', async () => {
  const [folder, logs] = [emptyFolder(), emptyFolder()];
  const url = `git+${pathToFileURL(await freshClone())}`;
  await typeIn(folder, 'npm', 'install', '--prefix', '.', '--ignore-scripts=false', '--logs-dir', logs, url);
  const logged = readdirSync(logs)
    .map((name) => readFileSync(join(logs, name), 'utf8'))
    .join();
  // The npm that prepares the clone logs there too, with a line for each dependency's script that it runs.
  expect(logged).toContain('rolldown');
  expect(logged.match(/ info run (?!itemtempo@).*/g)).toBeNull();
  await expectEveryCommand(join(folder, 'node_modules/.bin/itemtempo'));
});

test('a fresh clone packs its build, and the tarball runs by npx and installs globally', async () => {
  const [clone, folder] = [await freshClone(), emptyFolder()];
  await typeIn(clone, 'npm', 'ci', '--ignore-scripts');
  await typeIn(clone, 'npm', 'pack');
  const tarball = join(clone, `itemtempo-${version}.tgz`);
  const npx = ['--yes', '--cache', emptyFolder(), '--package', tarball, 'itemtempo', '--version'];
  expect(await typeIn(folder, 'npx', ...npx)).toBe(`${version}\n`);
  await typeIn(folder, 'npm', 'install', '--global', '--prefix', folder, tarball);
  await expectEveryCommand(join(folder, 'bin/itemtempo'));
});
