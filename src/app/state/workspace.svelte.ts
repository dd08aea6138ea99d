import { proxy, type Remote } from 'comlink';
import { detectGpu, type GpuKind } from '../../compute/gpu';
import { InputError, messageOf } from '../../dataset/input-error';
import type { Comparison } from '../../evaluation/results';
import { withChoices, type Choices } from '../../import/choices';
import { checkSettings, DEFAULT_SETTINGS } from '../../jobs/settings';
import {
  DEFAULT_MODEL,
  MODEL_NAMES,
  modelsFor,
  readsText,
  type Contents,
  type ModelName,
} from '../../models/catalogue';
import { FEWEST_KNOWN } from '../../models/questions/results';
import type { CatalogueEntry } from '../../text/catalogue';
import { neededFiles } from '../../text/encoder/model-files';
import type { Asked, Change, Preview } from '../session/loaded-files';
import type { NewStudents } from '../session/new-students';
import type { Results } from '../session/results';
import type { Session, SessionProgress } from '../session/session';
import type { Started } from '../session/start-worker';
import { listStored, type Stored, type StoreName } from '../session/storage';
import type { EncoderChoice } from '../session/text-source';
import { FormsState } from './forms.svelte';
import { NewQuestions } from './new-questions.svelte';
import { ReviewState } from './review.svelte';
import { Run } from './run.svelte';

export type Step = 'data' | 'review' | 'train' | 'results' | 'compare' | 'forecast' | 'forms';
export type Job = 'train' | 'compare' | 'forecast';

/** Files that wait for an answer, or for another file. */
export interface Pending extends Asked {
  resume(files: File[], choices: Choices): Promise<void>;
}

export const NO_ENCODER: EncoderChoice = { kind: 'none', label: 'No encoder' };
export const SAMPLE_FILES = ['simulated-responses.csv', 'simulated-items.csv'];

/** Everything that the page shows, and what the user can do to it. The data itself stays in the session's worker. */
export class Workspace {
  step = $state<Step>('data');
  error = $state<string | null>(null);
  loading = $state(false);
  /** The share of the file being read that is done, once that is known. */
  loaded = $state<number | null>(null);
  pending = $state.raw<Pending | null>(null);
  preview = $state.raw<Preview | null>(null);
  gpu = $state<GpuKind>('none');
  stored = $state.raw<Stored>({ encoders: [], tokenStates: 0 });

  compared = $state.raw<ModelName[]>([]);
  encoder = $state.raw(NO_ENCODER);
  folder = $state.raw<EncoderChoice | null>(null);
  keepTokenStates = $state(false);
  settings = $state({ ...DEFAULT_SETTINGS });
  /** A download that waits for the user's agreement. */
  offer = $state.raw<CatalogueEntry | null>(null);

  run = $state.raw<Run | null>(null);
  /** The last training, if it was stopped. */
  stopped = $state.raw<Run | null>(null);
  results = $state.raw<(Results & { run: Run }) | null>(null);
  /** Scored against the results. */
  newStudents = $state.raw<NewStudents | null>(null);
  /** Whether their tab is open. */
  scoring = $state(false);
  /** The running or last comparison, and whether its set-up shows instead. */
  comparing = $state.raw<Run | null>(null);
  settingUp = $state(false);
  readonly newQuestions = new NewQuestions();
  readonly reviewing: ReviewState;
  readonly assembling: FormsState;

  readonly contents: Contents = $derived(this.preview?.overview ?? { hasTimes: false, hasText: false });
  readonly busy = $derived(this.loading || this.run !== null);
  private readonly agreed: string[] = [];

  constructor(private readonly session: Started<Session>) {
    this.reviewing = new ReviewState(session);
    this.assembling = new FormsState(session);
    // Not through the session, whose worker the first screen does without.
    void Promise.all([detectGpu(), listStored()]).then((found) => ([this.gpu, this.stored] = found));
  }

  go(step: Step): void {
    this.step = step;
    this.error = this.pending = null;
    scrollTo(0, 0);
  }

  async load(files: File[]): Promise<void> {
    if (files.length > 0) await (this.pending?.resume(files, {}) ?? this.changeFiles({ added: files, choices: {} }));
  }

  choose(choices: Choices): Promise<void> {
    return this.changeFiles({ added: [], choices });
  }

  /** On the New questions step a file holds new questions, and on their tab new students. Elsewhere it is the exam's. */
  drop(files: File[]): Promise<void> {
    if (this.scoring && !this.pending) return this.scoreStudents(files);
    const asking = this.step === 'forecast' && (this.preview?.bank?.worded ?? 0) >= FEWEST_KNOWN;
    return asking ? this.chooseQuestions(files) : this.load(files);
  }

  chooseQuestions(files: File[]): Promise<void> {
    return this.attempt(async () => {
      if (files.length === 0 || this.busy) return;
      if (files.length > 1)
        throw new InputError('Give one file of new questions. An exam’s files go on the Data step.');
      [this.newQuestions.file, this.newQuestions.editing] = [files[0], true];
    });
  }

  scoreStudents(added: File[], choices: Choices = {}): Promise<void> {
    return this.attempt(async (session) => {
      if (added.length === 0) return;
      const change = { added, choices };
      const scored = await session.score(this.results!.scoringFile!, change);
      if ('question' in scored) return this.ask(scored, change, (next) => this.scoreStudents(next.added, next.choices));
      [this.newStudents, this.pending] = [scored, null];
    });
  }

  loadSample(): Promise<void> {
    return this.attempt(async () => {
      await this.changeFiles({ added: await Promise.all(SAMPLE_FILES.map(fetchSample)), choices: {}, simulated: true });
      if (this.preview?.simulated) this.go('review');
    });
  }

  remove(file: string): Promise<void> {
    return this.changeFiles({ added: [], removed: file, choices: {} });
  }

  chooseFolder(chosen: File[]): Promise<void> {
    return this.attempt(async () => {
      if (chosen.length === 0) return;
      const name = chosen[0].webkitRelativePath.split('/')[0];
      const offered = Object.fromEntries(chosen.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]));
      const files = Object.fromEntries(
        neededFiles(`The folder ${name}`, Object.keys(offered)).map((path) => [path, offered[path]]),
      );
      this.encoder = this.folder = { kind: 'folder', label: name, files };
    });
  }

  erase(store: StoreName): Promise<void> {
    return this.attempt(async (session) => {
      await session.erase(store);
      if (store === 'tokenStates') this.keepTokenStates = false;
      this.stored = await session.stored();
    });
  }

  modelsOf(job: Job): ModelName[] {
    return { train: [this.settings.model], compare: [...this.compared], forecast: [] }[job];
  }

  readsText(job: Job): boolean {
    return job === 'forecast' || (this.contents.hasText && readsText(this.modelsOf(job)));
  }

  toggleCompared(model: ModelName): void {
    this.compared = MODEL_NAMES.filter((name) => this.compared.includes(name) !== (name === model));
  }

  agreeToOffer(job: Job): Promise<void> {
    this.agreed.push(this.offer!.id);
    this.offer = null;
    return this.start(job);
  }

  /** With the set-up that the stopped comparison had. */
  resume({ request }: Run): Promise<void> {
    Object.assign(this.settings, request.settings, { model: this.settings.model });
    [this.compared, this.encoder] = [request.models, request.encoder];
    return this.start('compare');
  }

  start(job: Job): Promise<void> {
    return this.attempt(async (session) => {
      const { encoder, keepTokenStates } = this;
      const models = this.modelsOf(job);
      const request = {
        models,
        encoder,
        keepTokenStates,
        settings: checkSettings($state.snapshot(this.settings), models),
      };
      // Another tab, or the browser, may have emptied the cache since it was last listed.
      this.stored = await session.stored();
      if (this.busy) return;
      const allowed = [...this.stored.encoders, ...this.agreed];
      if (this.readsText(job) && encoder.kind === 'hub' && !allowed.includes(encoder.model.id)) {
        this.offer = encoder.model;
        this.settingUp ||= job === 'compare';
        return;
      }
      const run = (this.run = new Run(request, this.readsText(job)));
      const onProgress = proxy((progress: SessionProgress) => run.update(progress));
      scrollTo(0, 0);
      try {
        if (job === 'train') await this.train(run, session.train(request, onProgress));
        else if (job === 'compare') await this.compare(run, session.compare(request, onProgress));
        else await this.newQuestions.follow(run, session.forecast(request, this.newQuestions.given, onProgress));
      } finally {
        this.run = null;
        this.agreed.length = 0;
        this.stored = await session.stored();
      }
    });
  }

  /** Earlier results stay until new ones replace them. */
  private async train(run: Run, training: Promise<Results | null>): Promise<void> {
    this.stopped = null;
    const results = await training;
    if (!results) return void (this.stopped = run);
    [this.results, this.newStudents] = [{ ...results, run }, null];
    this.go('results');
  }

  /** One that ends before it has anything to show gives way to the last. */
  private async compare(run: Run, comparing: Promise<Comparison | null>): Promise<void> {
    const last = this.comparing;
    [this.comparing, this.settingUp] = [run, false];
    try {
      run.comparison = (await comparing) ?? run.comparison;
    } finally {
      if (!run.searches.length && !run.comparison?.models.some(({ folds }) => folds.some(({ fit }) => fit)))
        [this.comparing, this.settingUp] = [last, true];
    }
  }

  stop(): Promise<void> {
    return this.attempt((session) => session.stop());
  }

  private ask(asked: Asked, change: Change, retry: (change: Change) => Promise<void>): void {
    const resume = (files: File[], choices: Choices): Promise<void> => {
      const kept = change.added.filter(({ name }) => !files.some((file) => file.name === name));
      return retry({ ...change, added: [...kept, ...files], choices: withChoices(change.choices, choices) });
    };
    this.pending = { ...asked, resume };
    scrollTo(0, 0);
  }

  /** An answer that fails leaves its question open. */
  private async changeFiles(change: Change): Promise<void> {
    if (this.busy) return;
    [this.step, this.loading, this.loaded] = ['data', true, null];
    await this.attempt(async (session) => {
      const preview = await session.change(
        change,
        proxy((done: number) => (this.loaded = done)),
      );
      if ('question' in preview) return this.ask(preview, change, (next) => this.changeFiles(next));
      [this.preview, this.pending] = [preview.sources.length > 0 ? preview : null, null];
      this.results = this.newStudents = this.stopped = this.comparing = null;
      this.newQuestions.forgetResult();
      this.reviewing.filesChanged(preview.replaced);
      this.assembling.filesChanged(preview.replaced || !preview.overview);
      this.compared = modelsFor(this.contents);
      this.settings.model = DEFAULT_MODEL;
    });
    this.loading = false;
  }

  private async attempt(action: (session: Remote<Session>) => Promise<unknown>): Promise<void> {
    this.error = null;
    try {
      await this.session.call(action);
    } catch (error) {
      this.error = messageOf(error);
      scrollTo(0, 0);
    }
  }
}

async function fetchSample(name: string): Promise<File> {
  const response = await fetch(`sample/${name}`).catch(() => null);
  if (!response?.ok) throw new InputError(`The sample exam's ${name} could not be loaded from this site.`);
  return new File([await response.blob()], name);
}
