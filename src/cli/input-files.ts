import { readFile, stat } from 'node:fs/promises';
import { cautions } from '../analysis/cautions';
import { InputError } from '../dataset/input-error';
import { importFiles, type ImportedExam, type Source } from '../import/exam';
import { describeNote } from '../import/notes';
import { checkFileSize, type InputFile, type Role } from '../import/sheet';
import type { JobArguments } from './arguments';
import { say, showProgress } from './terminal';

export async function openFile(path: string, role?: Role): Promise<InputFile> {
  const found = await stat(path).catch(() => null);
  if (!found || found.isDirectory())
    throw new InputError(`${path} ${found ? 'is a folder, not a file' : 'was not found'}.`);
  checkFileSize(path, found.size);
  return { name: path, bytes: await readFile(path), role };
}

/** Responses and perhaps their items, or a bank of item statistics alone. Says how they were understood. */
export async function readInputs({ command, files, choices }: JobArguments): Promise<ImportedExam> {
  const opened = await Promise.all([...files].map(([path, role]) => openFile(path, role)));
  const exam = await importFiles(opened, { choices, onProgress: (done) => showProgress('Reading', done) });
  const { dataset, bank, sources, notes } = exam;
  if (sources.every(({ role }) => role === 'persons'))
    throw new InputError(`${opened[0].name} lists students, and there are no responses.`);
  if (!dataset && !bank.statistics.some(Boolean))
    throw new InputError(
      `${opened[0].name} lists items, and there are no responses. A bank without them needs figures in a column named "p_correct" or "mean_seconds".`,
    );
  sources.flatMap(describeGuesses).forEach(say);
  notes.map(describeNote).forEach(say);
  if (dataset && !['forecast', 'score', 'review'].includes(command)) cautions(dataset).forEach(say);
  return exam;
}

/** Nothing for a file whose columns all have our own names. */
function describeGuesses({ file, title, role, description, columns }: Source): string[] {
  const guessed = columns.filter(({ heading, meaning }) => meaning !== 'ignore' && heading.toLowerCase() !== meaning);
  const meanings = [...new Set(guessed.map(({ meaning }) => meaning))].map((meaning) => {
    const own = guessed.filter((column) => column.meaning === meaning).map(({ heading }) => heading.slice(0, 30));
    return `${meaning} from "${own[0]}"${own.length > 1 ? ` and ${own.length - 1} more` : ''}`;
  });
  return meanings.length > 0
    ? [`${file}${title && ` (${title})`}: ${role}, as ${description}; ${meanings.join(', ')}.`]
    : [];
}
