import { fileURLToPath } from 'node:url';
import { InputError } from '../dataset/input-error';
import { Question } from '../import/choices';
import { HELP, readArguments } from './arguments';
import { runCommand } from './commands';
import { nodeHost } from './node-host';
import { describeQuestion } from './reading-options';
import { say } from './terminal';

const built = (path: string): URL => new URL(path, import.meta.url);

async function main(): Promise<void> {
  const args = readArguments(process.argv.slice(2));
  if (args.command === 'serve') return serve(args.port, args.open);
  const output =
    args.command === 'help' ? HELP : await runCommand(args, nodeHost(args.threads, built('fit-thread.js'), say));
  // A reader such as `head` may close the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)));
  process.stdout.write(output, (error) => error ?? process.exit());
}

async function serve(port: number | undefined, openBrowser: boolean): Promise<void> {
  const { serveFolder, USUAL_PORT } = await import('./serve');
  const page = fileURLToPath(built('../page'));
  const { url } = await (port === undefined
    ? serveFolder(page, USUAL_PORT).catch(() => serveFolder(page, 0))
    : serveFolder(page, port));
  process.stdout.write(`${url}\n`);
  say('ItemTempo is running at that address, for this machine only. Press Ctrl+C to stop.');
  if (!openBrowser) return;
  const { default: open } = await import('open');
  await open(url).catch(() => say('No browser could be started: open the address yourself.'));
}

function fail(error: Error): never {
  const forUser = error instanceof InputError || 'syscall' in error;
  say(`itemtempo: ${error instanceof Question ? describeQuestion(error) : forUser ? error.message : error.stack}`);
  process.exit(1);
}

main().catch(fail);
