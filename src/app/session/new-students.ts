import type { Estimates } from '../../analysis/estimates';
import { openTable } from '../../import/exam-files';
import { describeNote } from '../../import/notes';
import { readResponses } from '../../import/responses-file';
import { score } from '../../jobs/score';
import { personsCsv } from '../../report/csv';
import { readScoringFile, SCORING_FILE } from '../../report/scoring-file';
import { bytesOf } from './loaded-files';

export interface NewStudents {
  name: string;
  estimates: Estimates;
  notes: string[];
  csv: string;
}

export async function scoreNewStudents(scoringFile: string, file: File): Promise<NewStudents> {
  const model = readScoringFile({ name: SCORING_FILE, bytes: new TextEncoder().encode(scoringFile) });
  const responses = readResponses(openTable(await bytesOf(file)));
  const { estimates, notes } = score(model, responses);
  return {
    name: file.name,
    estimates,
    notes: [...responses.notes, ...notes].map(describeNote),
    csv: personsCsv(estimates),
  };
}
