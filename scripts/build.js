// Builds the page and the command when their sources have changed. Plain JavaScript, so that Node runs it as it is.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const FOLDERS = ['src', 'workers', 'public', 'scripts'];
const FILES = ['index.html', 'vite.config.ts', 'package.json', 'package-lock.json', 'LICENSE'];

/** @param {'page' | 'command'} target */
export async function buildIfStale(target) {
  const folder = join(ROOT, 'dist', target);
  const stamp = sourceStamp();
  const fresh = () => existsSync(join(folder, '.stamp')) && readFileSync(join(folder, '.stamp'), 'utf8') === stamp;
  if (fresh()) return;
  if (!existsSync(join(ROOT, 'node_modules/vite'))) {
    // For a git URL with --global, npm installs no tools, and leaves a link to a folder that it then deletes.
    process.stderr.write(
      'The build tools are missing. In a clone, run `npm ci`. To install globally from a git URL, ' +
        'run `npm pack URL`, and then `npm install --global` on the tarball.\n',
    );
    process.exit(1);
  }
  process.stderr.write(`Building the ${target}…\n`);
  // Whatever the shell says, or Svelte's development checks would be built in.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  // Built aside and then moved, because several commands may start at once.
  const outDir = `${folder}-${process.pid}`;
  await build({ root: ROOT, mode: target, logLevel: 'error', build: { outDir } });
  writeFileSync(join(outDir, '.stamp'), stamp);
  if (!fresh()) {
    rmSync(folder, { recursive: true, force: true });
    renameSync(outDir, folder);
  }
  rmSync(outDir, { recursive: true, force: true });
}

function sourceStamp() {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, String(path))),
  );
  const hash = createHash('sha1');
  for (const path of [...FILES, ...inFolders].sort()) hash.update(`${path} ${statSync(join(ROOT, path)).mtimeMs}`);
  return hash.digest('hex');
}

if (process.argv[1] === import.meta.filename) {
  await buildIfStale('command');
  await buildIfStale('page');
}
