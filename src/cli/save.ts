// --save: where a project may be written, and writing it whole or not at all.
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../dataset/input-error';
import type { JobArguments } from './arguments';
import { projectAt } from './input-files';
import { isInput } from './output-folder';
import { say } from './terminal';
import type { Work } from './work';

/** Before the work, so that none is wasted. Only an earlier project may be replaced. */
export async function checkTarget(path: string, args: JobArguments): Promise<void> {
  if (isInput(path, args)) throw new InputError(`--save ${path} would overwrite an input file. Choose another name.`);
  const found = await stat(path).catch(() => null);
  if (found && !(found.isFile() && (found.size === 0 || (await projectAt(path)))))
    throw new InputError(`--save ${path} would replace something that is not a project. Choose another name.`);
  await mkdir(dirname(path), { recursive: true });
}

export async function save(path: string, work: Work, args: JobArguments): Promise<void> {
  // Again, since the command's other files may have taken the name.
  await checkTarget(path, args);
  const bytes = new Uint8Array(await (await work.write()).arrayBuffer());
  const unfinished = `${path}.${process.pid}.part`;
  try {
    await writeFile(unfinished, bytes, { flush: true });
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
  say(`Saved ${path}.`);
}
