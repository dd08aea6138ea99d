import { bankOverviewOf, type BankOverview } from '../../analysis/bank-overview';
import { cautions } from '../../analysis/cautions';
import { overviewOf, type Overview } from '../../analysis/overview';
import { InputError, messageOf } from '../../dataset/input-error';
import { Question, withChoices, type Answer, type Choices } from '../../import/choices';
import { openSheets, readExam, type ImportedExam } from '../../import/exam';
import { describeNote, Notes } from '../../import/notes';
import { cast, type Drops } from '../../import/roles';
import { checkFileSize, type InputFile, type OnProgress } from '../../import/sheet';

export interface Preview extends Pick<ImportedExam, 'sources' | 'applied'> {
  simulated: boolean;
  /** Whether the last change took away the responses that were there. */
  replaced: boolean;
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
    readonly simulated = false,
    private readonly drops: Drops = new Map(),
    private readonly replaced = false,
  ) {}

  preview(): Preview {
    const { dataset, bank, sources, applied, notes } = this.exam;
    return {
      ...{ sources, applied, simulated: this.simulated, replaced: this.replaced },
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
    const drop = Math.max(0, ...this.drops.values()) + 1;
    // A corrected file takes the place of its namesake, beside the files that came with that.
    const corrected = !apart && fresh.every(({ name }) => this.files.some((file) => file.name === name));
    const drops = new Map([...this.drops, ...(corrected ? [] : fresh.map(({ name }) => [name, drop] as const))]);
    const isKept = (file?: string): boolean => kept.some(({ name }) => name === file);
    const encodings = Object.fromEntries(Object.entries(this.choices.encodings ?? {}).filter(([name]) => isKept(name)));
    const before = withChoices({ ...this.choices, encodings }, choices);
    const sheets = await openSheets([...kept, ...fresh], { choices: before, onProgress });
    const roles = cast(sheets, before, new Notes(), drops);
    const inUse = new Set(Object.values(roles).map(({ sheet }) => sheet.file.name));
    const used = [...kept, ...fresh].filter(({ name }) => inUse.has(name));
    // What was chosen for one exam's responses says nothing of the next's.
    const replaced = this.exam.dataset && !isKept(roles.responses?.sheet.file.name);
    const columns = this.columnChoices((file) => isKept(file) && inUse.has(file));
    const all = replaced ? withChoices({ encodings, columns }, choices) : before;
    const exam = readExam(
      sheets.filter(({ file }) => inUse.has(file.name)),
      { choices: all, drops },
    );
    const isSample = used.length > 0 && (fresh.length > 0 ? !!simulated : this.simulated);
    return new LoadedFiles(exam, used, all, isSample, drops, !!replaced);
  }

  /** Those for the columns of the files that stay. */
  private columnChoices(stays: (file: string) => boolean): Choices['columns'] {
    const sources = this.exam.sources.filter(({ file }) => stays(file));
    const headings = new Set(sources.flatMap(({ columns }) => columns.map(({ heading }) => heading)));
    return Object.fromEntries(Object.entries(this.choices.columns ?? {}).filter(([heading]) => headings.has(heading)));
  }

  private responsesFile(): string | undefined {
    return this.exam.sources.find(({ role }) => role === 'responses')?.file;
  }

  /** Times go with their responses. */
  private without(removed?: string): InputFile[] {
    const isTimes = (name: string): boolean =>
      this.exam.sources.some(({ file, role }) => file === name && role === 'times');
    return this.files.filter(({ name }) => name !== removed && !(removed === this.responsesFile() && isTimes(name)));
  }
}
