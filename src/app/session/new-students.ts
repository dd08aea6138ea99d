import type { Estimates } from '../../analysis/estimates';
import { InputError } from '../../dataset/input-error';
import { withChoices } from '../../import/choices';
import { importFiles } from '../../import/exam';
import { describeNote } from '../../import/notes';
import { score } from '../../jobs/score';
import { personsCsv } from '../../report/csv';
import { readScoringFile, SCORING_FILE } from '../../report/scoring-file';
import { bytesOf, type Change, type LoadedFiles } from './loaded-files';

export interface NewStudents {
  name: string;
  estimates: Estimates;
  notes: string[];
  csv: string;
}

/** They are read by the exam's own rules, and marked by its key and points unless they bring their own. */
export async function scoreNewStudents(
  scoringFile: string,
  exam: LoadedFiles,
  { added, choices }: Change,
): Promise<NewStudents> {
  const model = readScoringFile({ name: SCORING_FILE, bytes: new TextEncoder().encode(scoringFile) });
  const { attempts, skipped, notReached } = exam.inputs.choices;
  const files = await Promise.all(added.map(bytesOf));
  const { dataset, notes } = await importFiles(files, {
    choices: withChoices({ attempts, skipped, notReached }, choices),
    items: exam.exam.bank.items,
  });
  const { name } = added[0];
  if (!dataset) throw new InputError(`${name} holds no responses.`);
  const { estimates, notes: left } = score(model, { name, dataset });
  return { name, estimates, notes: [...notes, ...left].map(describeNote), csv: personsCsv(estimates) };
}
