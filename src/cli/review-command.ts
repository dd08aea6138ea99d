import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { applyDecisions } from '../analysis/review/decisions';
import type { ReviewOptions } from '../analysis/review/review';
import { gradesOf } from '../analysis/review/students/grades';
import { hasTimes, type Dataset } from '../dataset/dataset';
import type { ImportedExam } from '../import/exam';
import { readItemIds } from '../import/item-ids';
import { REVIEW_FILES, Reviewer } from '../jobs/review';
import { DEFAULT_MODEL } from '../models/catalogue';
import { marks } from '../report/format';
import { cautionsOf, findingsText } from '../report/review/findings';
import type { JobArguments } from './arguments';
import { prepareFolder } from './output-folder';
import { readPassMark } from './pass-mark';
import { readDecisions, readMinutes } from './review-options';
import { say } from './terminal';

const IDLE = 'threads hold-out method draws chains no-priors experts alpha grid prune gate-balance'.split(' ');

/** Writes the review's files, and returns its findings. Every option is checked before the fit. */
export async function runReview(
  dataset: Dataset,
  { sources, notes }: ImportedExam,
  args: JobArguments,
): Promise<string> {
  const decisions = readDecisions(args.review, dataset);
  const options = readOptions(args, applyDecisions(dataset, decisions));
  const paths = await prepareFolder(args, REVIEW_FILES);
  if (args.settings.model !== DEFAULT_MODEL)
    say(`A review always rests on the default model, so ${args.settings.model} is not used.`);
  if (args.encoder !== 'none') say(`A review's model reads no text, so the encoder ${args.encoder} is not used.`);
  for (const option of args.given.filter((name) => IDLE.includes(name)))
    say(`--${option} does not apply to review, and is not used.`);

  const reviewer = new Reviewer(dataset, decisions);
  const review = reviewer.review(options);
  cautionsOf(review).forEach(say);
  const files = sources.map(({ file }) => basename(file));
  const origin = { files, notes, simulated: false, hideIds: !!args.review['no-ids'] };
  const contents = await Promise.all(REVIEW_FILES.map((name) => reviewer.file(name, options, origin)));
  await Promise.all(contents.map((content, index) => writeFile(paths[index], content)));
  say(`Wrote ${paths.join(', ')}.`);
  return findingsText(review);
}

function readOptions({ review, settings }: JobArguments, decided: Dataset): ReviewOptions {
  const suspectItems = readItemIds('--suspect-items', review['suspect-items'], decided);
  const minutes = readMinutes(review.minutes);
  if (minutes !== null && !hasTimes(decided)) say('The exam has no times, so --minutes is not used.');
  const passMark = review['pass-mark'] === undefined ? null : announcedPassMark(review['pass-mark'], decided);
  return { passMark, suspectItems, minutes, extraTime: [], seed: settings.seed };
}

function announcedPassMark(given: string, decided: Dataset): number {
  const total = gradesOf(decided, null).commonTotal;
  const share = readPassMark(given, total);
  const inMarks = Number.isNaN(total)
    ? 'of the marks that each student had available'
    : `or ${marks(share * total)} of ${marks(total)} marks`;
  say(`The pass mark is read as ${marks(100 * share)}%, ${inMarks}.`);
  return share;
}
