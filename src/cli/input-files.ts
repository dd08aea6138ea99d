import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../dataset/input-error';
import { isBank, openTable } from '../import/exam-files';
import { readItems, type ItemsFile } from '../import/items-file';
import { readResponses, type ResponsesFile } from '../import/responses-file';
import { checkFileSize, type InputFile } from '../import/table';
import type { JobArguments } from './arguments';

export async function openFile(path: string): Promise<InputFile> {
  const found = await stat(path).catch(() => null);
  if (!found || found.isDirectory())
    throw new InputError(`${path} ${found ? 'is a folder, not a file' : 'was not found'}.`);
  checkFileSize(path, found.size);
  return { name: path, bytes: await readFile(path) };
}

/** Responses and perhaps their items, or a bank of item statistics alone. */
export async function readInputs(
  args: JobArguments,
): Promise<{ responses: ResponsesFile; items: ItemsFile | null } | { responses: null; items: ItemsFile }> {
  const table = openTable(await openFile(args.responses));
  if (!isBank(table)) {
    if (table.has('text') && !table.has('person'))
      throw table.headerFault('without responses, the items need a column named "p_correct" or "mean_seconds"');
    return {
      responses: readResponses(table),
      items: args.items ? readItems(openTable(await openFile(args.items))) : null,
    };
  }
  if (args.items && args.items !== args.responses)
    throw new InputError(
      `${table.name} is a bank, which has its own text, so leave out --items. New questions go in --new.`,
    );
  return { responses: null, items: readItems(table) };
}
