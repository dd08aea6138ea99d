import { statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../dataset/input-error';
import { describeNote } from '../import/notes';
import type { InputFile } from '../import/sheet';
import type { Host } from '../jobs/schedule';
import { score } from '../jobs/score';
import { DEFAULT_MODEL } from '../models/catalogue';
import { personsCsv, responsesCsv } from '../report/csv';
import { readScoringFile, SCORING_FILE } from '../report/scoring-file';
import type { JobArguments } from './arguments';
import { runOnBank } from './bank-commands';
import { openFile, projectAt, readInputs } from './input-files';
import { runComparison, runEvaluation, runFit, runPrediction } from './model-commands';
import { checkTarget, save } from './save';
import { say } from './terminal';
import { Work } from './work';

const MODEL_COMMANDS = { fit: runFit, evaluate: runEvaluation, predict: runPrediction, compare: runComparison };

/** Returns what goes to standard output. */
export async function runCommand(args: JobArguments, host: Host): Promise<string> {
  if (args.save) await checkTarget(args.save, args);
  const work = await readInputs(args);
  const output = await runOn(work, args, host);
  if (args.save) await save(args.save, work, args);
  return output;
}

async function runOn(work: Work, args: JobArguments, host: Host): Promise<string> {
  const { dataset, sources } = work.exam;
  const { command } = args;
  if (command === 'assemble') return (await import('./assembly-command')).runAssembly(work, args);
  if (command === 'review' && dataset) return (await import('./review-command')).runReview(dataset, work, args);
  if (work.setUp.review.decisions.size > 0)
    say(`${command} uses the files as they were loaded, without the questions dropped or rekeyed in the review.`);
  if (!dataset || command === 'forecast' || command === 'review') return runOnBank(work, args);
  if (command === 'read') return responsesCsv(dataset);
  if (command !== 'score') return MODEL_COMMANDS[command](dataset, work, args, host);
  const scored = score(readScoringFile(await scoringFileAt(args.fitted!)), { name: sources[0].file, dataset });
  scored.notes.map(describeNote).forEach(say);
  return personsCsv(scored.estimates);
}

/** A fit's folder, its file, or a project. */
async function scoringFileAt(path: string): Promise<InputFile> {
  const project = await projectAt(path);
  if (!project)
    return openFile(statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, SCORING_FILE) : path);
  const text = (await (await Work.open(path, project)).stored('training'))?.results.scoringFile;
  if (!text) throw new InputError(`${path} holds no trained ${DEFAULT_MODEL} to score against.`);
  return { name: path, bytes: new TextEncoder().encode(text) };
}
