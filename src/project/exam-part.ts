import type { ImportedExam } from '../import/exam';
import type { Parts } from './parts';
import { packPart, unpackPart } from './project-file';

type SavedExam = Omit<Parts['exam'], 'imported'> & { exam: ImportedExam };

/** The responses are written once, with the bank. */
export function packExam({ exam: { bank, sources, notes, applied }, choices, drops, simulated }: SavedExam): Blob {
  return packPart('exam', { imported: { bank, sources, notes, applied }, choices, drops, simulated });
}

/** The exam as it was understood when it was saved. No importer runs. */
export async function unpackExam(file: string, part: Blob): Promise<SavedExam> {
  const { imported, choices, drops, simulated } = await unpackPart(file, 'exam', part);
  return { exam: { ...imported, dataset: imported.bank.dataset }, choices, drops, simulated };
}
