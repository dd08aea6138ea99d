import { writeFile } from 'node:fs/promises';
import { NO_OPTIONS } from '../analysis/review/review';
import type { Dataset } from '../dataset/dataset';
import { Reviewer } from '../jobs/review';
import { REVIEW_TABLES } from '../report/review/files';
import { findingsText } from '../report/review/findings';
import type { JobArguments } from './arguments';
import { prepareFolder } from './output-folder';
import { say } from './terminal';

/** Writes the review's files, and returns its findings. */
export async function runReview(dataset: Dataset, args: JobArguments): Promise<string> {
  const paths = await prepareFolder(args, ['report.html', ...Object.keys(REVIEW_TABLES)]);
  const options = { ...NO_OPTIONS, seed: args.settings.seed };
  const reviewer = new Reviewer(dataset, new Map());
  const review = reviewer.review(options);
  const contents = [
    await reviewer.report(options, { title: 'Exam review', notes: [], hideIds: false }),
    ...Object.values(REVIEW_TABLES).map((table) => table(review)),
  ];
  await Promise.all(contents.map((content, index) => writeFile(paths[index], content)));
  say(`Wrote ${paths.join(', ')}.`);
  return findingsText(review);
}
