import { bankOverviewOf, type BankOverview } from '../../analysis/bank-overview';
import { overviewOf, type Overview } from '../../analysis/overview';
import type { Bank } from '../../dataset/bank';
import type { Dataset } from '../../dataset/dataset';
import { InputError, messageOf } from '../../dataset/input-error';
import { bankOf, joinFiles, readEither } from '../../import/exam-files';
import type { ItemsFile } from '../../import/items-file';
import { describeNote } from '../../import/notes';
import type { ResponsesFile } from '../../import/responses-file';
import { checkFileSize, type InputFile } from '../../import/table';

export type FileRole = 'responses' | 'items';

interface Files {
  responses: ResponsesFile | null;
  items: ItemsFile | null;
  simulated: boolean;
}

export interface Preview {
  names: Record<FileRole, string | null>;
  simulated: boolean;
  /** Null until there are responses. */
  overview: Overview | null;
  /** Null until there are responses or item statistics. */
  bank: BankOverview | null;
  notes: string[];
}

export const NO_FILES: Files = { responses: null, items: null, simulated: false };

export async function bytesOf(file: File): Promise<InputFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The files in use and the dataset that they make. It never changes, so a failed load leaves the last one whole. */
export class LoadedFiles {
  readonly dataset: Dataset | null;
  readonly bank: Bank;
  readonly preview: Preview;

  constructor(private readonly files: Files) {
    const { responses, items, simulated } = files;
    const joined = responses && joinFiles(responses, items);
    this.dataset = joined?.dataset ?? null;
    this.bank = bankOf(this.dataset, items);
    this.preview = {
      names: { responses: responses?.name ?? null, items: items?.name ?? null },
      simulated,
      overview: joined && overviewOf(joined.dataset),
      bank: joined || this.bank.statistics.some(Boolean) ? bankOverviewOf(this.bank) : null,
      notes: (joined ?? items)?.notes.map(describeNote) ?? [],
    };
  }

  /** All or nothing: one bad file of a pair would otherwise join its partner to another exam's file. */
  async with(dropped: File[], simulated: boolean): Promise<LoadedFiles> {
    const read: Partial<Files> = {};
    const faults: string[] = [];
    for (const file of dropped) {
      try {
        const found = readEither(await bytesOf(file));
        const role = 'responses' in found ? 'responses' : 'items';
        if (read[role])
          throw new InputError(`${read[role].name} and ${file.name} are both ${role} files. Drop one of each kind.`);
        Object.assign(read, found);
      } catch (error) {
        faults.push(
          error instanceof InputError ? error.message : `${file.name} could not be read: ${messageOf(error)}`,
        );
      }
    }
    if (faults.length > 0) throw new InputError(faults.join('\n'));
    return new LoadedFiles({ ...(this.files.simulated ? NO_FILES : this.files), ...read, simulated });
  }

  without(role: FileRole): LoadedFiles {
    const left = { ...this.files, [role]: null };
    return new LoadedFiles(left.responses || left.items ? left : NO_FILES);
  }
}
