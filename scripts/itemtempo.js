#!/usr/bin/env node
// The installed command.
import { existsSync } from 'node:fs';

const built = new URL('../dist/command/main.js', import.meta.url);
if (!existsSync(built)) {
  process.stderr.write(
    'itemtempo: npm did not build this copy, as it was told to run no scripts. ' +
      'Install it again with --ignore-scripts=false, or from a packed tarball, which needs none.\n',
  );
  process.exit(1);
}
await import(built.href);
