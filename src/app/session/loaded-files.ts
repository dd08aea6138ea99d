import { bankOverviewOf, type BankOverview } from '../../analysis/bank-overview';
import { cautions } from '../../analysis/cautions';
import { overviewOf, type Overview } from '../../analysis/overview';
import { InputError, messageOf } from '../../dataset/input-error';
import { Question, withChoices, type Answer, type Choices } from '../../import/choices';
import { importFiles, readExam, type ImportedExam } from '../../import/exam';
import { describeNote } from '../../import/notes';
import { checkFileSize, type InputFile, type OnProgress } from '../../import/sheet';

export interface Preview extends Pick<ImportedExam, 'sources' | 'applied'> {
  simulated: boolean;
  /** Null until there are responses. */
  overview: Overview | null;
  /** Null until there are responses or item statistics. */
  bank: BankOverview | null;
  notes: string[];
  cautions: string[];
}

/** A `Question`, as it crosses to the page. */
export interface Asked {
  question: string;
  answers: Answer[];
}

/** A change to the loaded files. While it waits on a question, the page keeps it and adds to it. */
export interface Change {
  added: File[];
  removed?: string;
  choices: Choices;
  simulated?: boolean;
}

export async function bytesOf(file: File): Promise<InputFile> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch((error) => {
    throw new InputError(`${file.name} could not be read: ${messageOf(error)}`);
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
}

export async function orAsked<Result>(work: Promise<Result>): Promise<Result | Asked> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Question) return { question: error.message, answers: error.answers };
    throw error;
  }
}

/** The files in use and the exam that they make. It never changes, so a failed load leaves the last one whole. */
export class LoadedFiles {
  constructor(
    readonly exam: ImportedExam = readExam([]),
    readonly files: InputFile[] = [],
    readonly choices: Choices = {},
    private readonly simulated = false,
  ) {}

  preview(): Preview {
    const { dataset, bank, sources, applied, notes } = this.exam;
    return {
      ...{ sources, applied, simulated: this.simulated },
      overview: dataset && overviewOf(dataset),
      bank: dataset || bank.statistics.some(Boolean) ? bankOverviewOf(bank) : null,
      notes: notes.map(describeNote),
      cautions: dataset ? cautions(dataset) : [],
    };
  }

  /** All or nothing: one bad file of a pair would otherwise join its partner to another exam's file. */
  async changed({ added, removed, choices, simulated }: Change, onProgress: OnProgress): Promise<LoadedFiles> {
    const fresh = await Promise.all(added.map(bytesOf));
    const names = new Set(fresh.map(({ name }) => name));
    if (names.size < fresh.length) throw new InputError('Two of these files have the same name. Rename one.');
    // The sample is never mixed with the user's files.
    const apart = fresh.length > 0 && (simulated || this.simulated);
    const kept = apart ? [] : this.without(removed).filter(({ name }) => !names.has(name));
    const older = new Set(kept.map(({ name }) => name));
    const read = async (earlier: Choices): Promise<LoadedFiles> => {
      const encodings = Object.entries(this.choices.encodings ?? {}).filter(([name]) => older.has(name));
      const all = withChoices({ ...earlier, encodings: Object.fromEntries(encodings) }, choices);
      const exam = await importFiles([...kept, ...fresh], { choices: all, onProgress, older });
      const used = [...kept, ...fresh].filter(({ name }) => exam.sources.some(({ file }) => file === name));
      return new LoadedFiles(exam, used, all, used.length > 0 && (fresh.length > 0 ? !!simulated : this.simulated));
    };
    const loaded = await read(this.choices);
    // What was chosen for one exam's responses says nothing of the next's.
    const replaced = this.exam.dataset && !older.has(loaded.responsesFile() ?? '');
    const chose = JSON.stringify(withChoices(this.choices, {})) !== JSON.stringify(withChoices({}, {}));
    return replaced && chose ? read({}) : loaded;
  }

  private responsesFile(): string | undefined {
    return this.exam.sources.find(({ role }) => role === 'responses' || role === 'details')?.file;
  }

  /** Times go with their responses. */
  private without(removed?: string): InputFile[] {
    const isTimes = (name: string): boolean =>
      this.exam.sources.some(({ file, role }) => file === name && role === 'times');
    return this.files.filter(({ name }) => name !== removed && !(removed === this.responsesFile() && isTimes(name)));
  }
}
