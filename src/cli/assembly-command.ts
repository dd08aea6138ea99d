import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { catalogueOf } from '../analysis/assembly/new-items';
import type { Assembled } from '../analysis/assembly/outcome';
import { checkRequest } from '../analysis/assembly/request';
import type { Bank } from '../dataset/bank';
import { InputError } from '../dataset/input-error';
import { Assembler } from '../jobs/assembly';
import { DEFAULT_MODEL } from '../models/catalogue';
import { ASSEMBLY_TABLES, clashText, formsCsv, printableName, summaryText } from '../report/assembly/tables';
import { notesOf } from '../report/assembly/words';
import { recordsCsv } from '../report/csv';
import type { JobArguments } from './arguments';
import { readRequest } from './assembly-options';
import { forecastNew } from './bank-commands';
import { prepareFolder } from './output-folder';
import { readDecisions } from './review-options';
import { say, showProgress } from './terminal';

const STAGES = { search: 'Assembling', explain: 'Looking for what would work' };

/** Returns the forms as CSV. */
export async function runAssembly(bank: Bank, args: JobArguments): Promise<string> {
  const { review, assembly, newQuestions } = args;
  if (!bank.dataset && (review.drop || review.rekey))
    throw new InputError('--drop and --rekey need responses. Use --exclude.');
  const decisions = bank.dataset ? readDecisions(review, bank.dataset) : new Map();
  const questions = [
    ...(newQuestions ? (await forecastNew(bank, args)).questions : []),
    ...(assembly.unanswered ? (await forecastNew(bank, { ...args, newQuestions: undefined })).questions : []),
  ];
  const request = readRequest(args, catalogueOf(bank, questions, decisions));
  checkRequest(request);
  if (args.settings.model !== DEFAULT_MODEL)
    say(`Forms always rest on the default model, so ${args.settings.model} is not used.`);
  if (args.encoder !== 'none' && !newQuestions && !assembly.unanswered)
    say(`No text is read, so the encoder ${args.encoder} is not used.`);

  const outcome = await new Assembler(bank, decisions).assemble(request, questions, ({ stage, done }) =>
    showProgress(STAGES[stage], done),
  );
  if ('forms' in outcome) say(`\n${summaryText(outcome)}\n`);
  notesOf(outcome).forEach(say);
  if ('clash' in outcome) throw new InputError(clashText(outcome));
  if (args.out) await writeFiles(outcome, args);
  return formsCsv(outcome);
}

async function writeFiles(assembled: Assembled, args: JobArguments): Promise<void> {
  const { printableForm } = await import('../report/assembly/printable');
  const { forms, request } = assembled;
  const files = Object.entries(ASSEMBLY_TABLES).map(([name, table]) => [`${name}.csv`, recordsCsv(table(assembled))]);
  forms.forEach((form, at) => {
    for (const withKey of [false, true]) {
      const printing = { number: at + 1, minutes: request.minutes, withKey };
      files.push([printableName(printing), printableForm(form, printing)]);
    }
  });
  const paths = await prepareFolder(
    args,
    files.map(([name]) => name),
  );
  await Promise.all(paths.map((path, at) => writeFile(path, files[at][1])));
  say(`Wrote ${paths.join(', ')}.`);
  const beyond = join(args.out!, printableName({ number: forms.length + 1, withKey: false }));
  if (existsSync(beyond)) say(`${beyond} and any forms after it are from an earlier run.`);
}
