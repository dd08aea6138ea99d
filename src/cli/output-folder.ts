import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../dataset/input-error';
import type { JobArguments } from './arguments';

/** An items file is very often called items.csv too, and must not be replaced by the estimates. */
export async function prepareFolder({ out, files }: JobArguments, names: string[]): Promise<string[]> {
  await mkdir(out!, { recursive: true });
  const paths = names.map((name) => join(out!, name));
  const real = (path?: string): string | null => (path && existsSync(path) ? realpathSync.native(path) : null);
  const clash = paths.find((path) => real(path) && [...files.keys()].map(real).includes(real(path)));
  if (clash) throw new InputError(`--out ${out} would overwrite the input file ${clash}. Choose another folder.`);
  return paths;
}
