import { existsSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasText, hasTimes, type Dataset } from '../dataset/dataset';
import type { Comparison } from '../evaluation/results';
import { openSheets } from '../import/exam';
import { describeNote } from '../import/notes';
import { readPairs } from '../import/pairs-file';
import { compare, evaluate, fit, predict } from '../jobs/jobs';
import type { Host } from '../jobs/schedule';
import { score } from '../jobs/score';
import { idleSettings } from '../jobs/settings';
import { MODELS, modelsFor, modelToRun, needsText, type ModelName } from '../models/catalogue';
import type { Exam } from '../models/model';
import { itemsCsv, personsCsv, predictionsCsv, recordsCsv, responsesCsv } from '../report/csv';
import { toJson } from '../report/json';
import { readScoringFile, SCORING_FILE, writeScoringFile } from '../report/scoring-file';
import { comparisonTables, foldFits, TABLE_NAMES } from '../report/tables';
import { unconverged } from '../report/warnings';
import type { JobArguments } from './arguments';
import { runOnBank } from './bank-commands';
import { openFile, readInputs } from './input-files';
import { readItemText } from './item-text';
import { prepareFolder } from './output-folder';
import { say } from './terminal';

const FLAGS = {
  method: '--method',
  priors: '--no-priors',
  experts: '--experts',
  alpha: '--alpha',
  gateBalance: '--gate-balance',
  grid: '--grid',
  prune: '--prune',
  draws: '--draws',
  chains: '--chains',
};
const FIT_FILES = ['persons.csv', 'items.csv', 'fit.json', SCORING_FILE];

/** Returns what goes to standard output. */
export async function runCommand(args: JobArguments, host: Host): Promise<string> {
  const imported = await readInputs(args);
  const { dataset, bank, sources } = imported;
  if (args.command === 'assemble') return (await import('./assembly-command')).runAssembly(bank, args);
  if (!dataset || args.command === 'forecast') return runOnBank(bank, args);
  switch (args.command) {
    case 'read':
      return responsesCsv(dataset);
    case 'evaluate': {
      const evaluation = await evaluate(await withText(dataset, args), args.settings, host);
      unconverged(
        evaluation.folds.map((fold) => fold.fit!),
        'folds',
      ).forEach(say);
      return toJson(evaluation);
    }
    case 'score': {
      const isFolder = statSync(args.fitted!, { throwIfNoEntry: false })?.isDirectory();
      const model = readScoringFile(await openFile(isFolder ? join(args.fitted!, SCORING_FILE) : args.fitted!));
      const scored = score(model, { name: sources[0].file, dataset });
      scored.notes.map(describeNote).forEach(say);
      return personsCsv(scored.estimates);
    }
    case 'review':
      return (await import('./review-command')).runReview(dataset, imported, args);
    case 'compare':
      return runComparison(dataset, args, host);
    case 'predict': {
      const cells = readPairs((await openSheets([await openFile(args.pairs!)], args))[0], dataset, args.choices);
      const { prediction, summary } = await predict(await withText(dataset, args), cells, args.settings, host);
      unconverged([summary], 'all responses').forEach(say);
      return predictionsCsv(dataset, cells, prediction);
    }
    case 'fit': {
      const paths = await prepareFolder(args, FIT_FILES);
      const exam = await withText(dataset, args);
      const { summary, estimates, scoring } = await fit(exam, args.settings, host);
      unconverged([summary], 'all responses').forEach(say);
      const contents = [
        personsCsv(estimates),
        itemsCsv(estimates),
        toJson({ ...summary, encoder: exam.text && args.encoder }),
        ...(scoring ? [writeScoringFile(scoring)] : []),
      ];
      await Promise.all(contents.map((content, index) => writeFile(paths[index], content)));
      say(`Wrote ${paths.slice(0, contents.length).join(', ')}.`);
      if (!scoring && existsSync(paths.at(-1)!)) say(`${paths.at(-1)} is from an earlier fit: this model writes none.`);
      return '';
    }
  }
}

/** The tables are written again as each fit ends, so an interrupted run keeps what had finished. */
async function runComparison(dataset: Dataset, args: JobArguments, host: Host): Promise<string> {
  const models = args.models ?? modelsFor({ hasTimes: hasTimes(dataset), hasText: hasText(dataset) });
  const paths = args.out
    ? await prepareFolder(
        args,
        TABLE_NAMES.map((name) => `${name}.csv`),
      )
    : [];
  const write = (comparison: Comparison): void => {
    if (comparison.models.every(({ folds }) => folds.length === 0)) return;
    const tables = comparisonTables(comparison);
    paths.forEach((path, index) => {
      const records = tables[TABLE_NAMES[index]];
      // An empty table is not left to an earlier run's file.
      if (records.length > 0 || existsSync(path)) writeFileSync(path, recordsCsv(records));
    });
  };
  const comparison = await compare(await withText(dataset, args, models), models, args.settings, host, write);
  unconverged(
    foldFits(comparison).map(([, fit]) => fit),
    'folds',
  ).forEach(say);
  return recordsCsv(comparisonTables(comparison).comparison);
}

async function withText(
  dataset: Dataset,
  args: JobArguments,
  models: ModelName[] = [args.settings.model],
): Promise<Exam> {
  const { settings, encoder: name } = args;
  const contents = { hasTimes: hasTimes(dataset), hasText: hasText(dataset) };
  const running = [...new Set(models.map((model) => modelToRun(model, contents)))];
  for (const option of idleSettings(settings, running))
    say(`${FLAGS[option]} does not apply to ${running.join(' or ')}, and is not used.`);
  const readers = models.filter((model) => MODELS[model].readsText);
  if (readers.length === 0 || !hasText(dataset)) {
    for (const model of readers.filter(needsText))
      say(`There is no item text, so ${model} runs as mtdirt: the same network without it.`);
    if (name !== 'none') say(`No text is read, so the encoder ${name} is not used.`);
    return { dataset, text: null };
  }
  return { dataset, text: await readItemText(dataset.items, args) };
}
