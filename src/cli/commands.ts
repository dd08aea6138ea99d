import { existsSync, realpathSync } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasText, type Dataset } from '../dataset/dataset';
import { InputError } from '../dataset/input-error';
import { joinFiles, openTable } from '../import/exam-files';
import { readItems } from '../import/items-file';
import { describeNote } from '../import/notes';
import { readPairs } from '../import/pairs-file';
import { readResponses } from '../import/responses-file';
import { checkFileSize, type InputFile } from '../import/table';
import { evaluate, fit, predict } from '../jobs/jobs';
import type { Host } from '../jobs/pool';
import type { Exam } from '../models/model';
import { itemsCsv, personsCsv, predictionsCsv, responsesCsv } from '../report/csv';
import { toJson } from '../report/json';
import type { JobArguments } from './arguments';

const FIT_FILES = ['persons.csv', 'items.csv', 'fit.json'];

export function say(note: string): void {
  process.stderr.write(`${note}\n`);
}

/** Returns what goes to standard output. */
export async function runCommand(args: JobArguments, host: Host): Promise<string> {
  const dataset = await readDataset(args);
  switch (args.command) {
    case 'read':
      return responsesCsv(dataset);
    case 'evaluate': {
      const evaluation = await evaluate(await withText(dataset, args), args.settings, host);
      warnUnlessConverged(evaluation);
      return toJson(evaluation);
    }
    case 'predict': {
      const cells = readPairs(await openFile(args.pairs!), dataset);
      const { prediction, summary } = await predict(await withText(dataset, args), cells, args.settings, host);
      warnUnlessConverged(summary);
      return predictionsCsv(dataset, cells, prediction);
    }
    case 'fit': {
      const paths = await prepareFolder(args);
      const exam = await withText(dataset, args);
      const { summary, estimates } = await fit(exam, args.settings, host);
      warnUnlessConverged(summary);
      const contents = [
        personsCsv(estimates),
        itemsCsv(estimates),
        toJson({ ...summary, encoder: exam.text && args.encoder }),
      ];
      await Promise.all(paths.map((path, index) => writeFile(path, contents[index])));
      say(`Wrote ${paths.join(', ')}.`);
      return '';
    }
  }
}

async function openFile(path: string): Promise<InputFile> {
  const found = await stat(path).catch(() => null);
  if (!found || found.isDirectory())
    throw new InputError(`${path} ${found ? 'is a folder, not a file' : 'was not found'}.`);
  checkFileSize(path, found.size);
  return { name: path, bytes: await readFile(path) };
}

async function readDataset(args: JobArguments): Promise<Dataset> {
  const responses = readResponses(openTable(await openFile(args.responses)));
  const { dataset, notes } = joinFiles(responses, args.items ? readItems(openTable(await openFile(args.items))) : null);
  for (const note of notes) say(describeNote(note));
  return dataset;
}

async function withText(dataset: Dataset, { model, encoder: name, threads }: JobArguments): Promise<Exam> {
  if (model === 'mtdirt' || !hasText(dataset)) {
    if (model !== 'mtdirt')
      say('There is no item text, so the model is mtdirt: the same network without its text experts.');
    if (name !== 'none') say(`No text is read, so the encoder ${name} is not used.`);
    return { dataset, text: null };
  }
  const { prepareText } = await import('../text/prepare');
  const { openEncoder } = await import('./node-encoder');
  const encoder = name === 'none' ? null : await openEncoder(name, threads, say);
  const showProgress = (done: number): unknown =>
    process.stderr.isTTY && process.stderr.write(`Encoding: ${Math.round(100 * done)}% \r`);
  const { features } = await prepareText(
    dataset.items.map((item) => item.text),
    encoder,
    showProgress,
  );
  await encoder?.dispose();
  return { dataset, text: features };
}

/** An items file is very often called items.csv too, and must not be replaced by the estimates. */
async function prepareFolder({ out, responses, items }: JobArguments): Promise<string[]> {
  await mkdir(out!, { recursive: true });
  const paths = FIT_FILES.map((name) => join(out!, name));
  const real = (path?: string): string | null => (path && existsSync(path) ? realpathSync.native(path) : null);
  const clash = paths.find((path) => real(path) && [real(responses), real(items)].includes(real(path)));
  if (clash) throw new InputError(`--out ${out} would overwrite the input file ${clash}. Choose another folder.`);
  return paths;
}

function warnUnlessConverged({ converged }: { converged: boolean }): void {
  if (!converged) say('Training did not converge: the validation loss was still falling at the last epoch allowed.');
}
