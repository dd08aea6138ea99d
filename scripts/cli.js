// Runs the command from a checkout.
import { buildIfStale } from './build.js';

await buildIfStale('command');
const serving = !process.argv.some((word) =>
  /^(read|review|fit|predict|evaluate|compare|forecast|score|assemble|--help|-h|--version|-v)$/.test(word),
);
if (serving) await buildIfStale('page');
// npm runs scripts in the project's root, but the user's paths start where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/command/main.js', import.meta.url).href);
