import type { Host } from '../jobs/schedule';
import { responsesCsv } from '../report/csv';
import type { JobArguments } from './arguments';
import { runOnBank } from './bank-commands';
import { runComparison } from './compare-command';
import { readInputs } from './input-files';
import { runEvaluation, runFit, runPrediction } from './model-commands';
import { checkTarget, save } from './save';
import { runScoring } from './score-command';
import { say } from './terminal';
import type { Work } from './work';

const MODEL_COMMANDS = { fit: runFit, evaluate: runEvaluation, predict: runPrediction, compare: runComparison };

/** Returns what goes to standard output. */
export async function runCommand(args: JobArguments, host: Host): Promise<string> {
  const { command } = args;
  if (command === 'score') return runScoring(args);
  if (args.save) await checkTarget(args.save, args);
  const work = await readInputs(args);
  const output = await runOn(command, work, args, host);
  if (args.save) await save(args.save, work, args);
  return output;
}

async function runOn(
  command: Exclude<JobArguments['command'], 'score'>,
  work: Work,
  args: JobArguments,
  host: Host,
): Promise<string> {
  const { dataset } = work.exam;
  if (command === 'assemble') return (await import('./assembly-command')).runAssembly(work, args);
  if (command === 'review' && dataset) return (await import('./review-command')).runReview(dataset, work, args);
  if (work.setUp.review.decisions.size > 0)
    say(`${command} uses the files as they were loaded, without the questions dropped or rekeyed in the review.`);
  if (!dataset || command === 'forecast' || command === 'review') return runOnBank(work, args);
  if (command === 'read') return responsesCsv(dataset);
  return MODEL_COMMANDS[command](dataset, work, args, host);
}
