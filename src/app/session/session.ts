import { catalogueOf } from '../../analysis/assembly/new-items';
import { applyDecisions, type Decisions } from '../../analysis/review/decisions';
import { rescoringOf, type Rescoring } from '../../analysis/review/students/grades';
import { detectGpu, type GpuKind } from '../../compute/gpu';
import type { Bank } from '../../dataset/bank';
import { hasText, type Dataset, type Item } from '../../dataset/dataset';
import type { Comparison } from '../../evaluation/results';
import type { OnProgress } from '../../import/sheet';
import { CrossValidation } from '../../jobs/cross-validation';
import { compare, study } from '../../jobs/jobs';
import type { Host, Progress } from '../../jobs/schedule';
import type { Settings } from '../../jobs/settings';
import { readsText, type ModelName } from '../../models/catalogue';
import type { Exam } from '../../models/model';
import type { Forecast, QuestionForecast } from '../../models/questions/results';
import type { Origin } from '../../report/review/report';
import type { PreparedText } from '../../text/prepare';
import { browserHost } from './browser-host';
import { LoadedFiles, orAsked, type Asked, type Change, type Preview } from './loaded-files';
import { runForecast, type ForecastProgress } from './new-questions';
import { scoreNewStudents, type NewStudents } from './new-students';
import { present, type Results } from './results';
import { erase, listStored, type Stored, type StoreName } from './storage';
import { identity, TextSource, type EncoderChoice, type TextRequest } from './text-source';

export interface JobRequest {
  /** Training has one, which is also in the settings. A forecast has none. */
  models: ModelName[];
  encoder: EncoderChoice;
  keepTokenStates: boolean;
  settings: Settings;
}

export type SessionProgress = Progress | ForecastProgress | { comparison: Comparison };
type Listener = (progress: SessionProgress) => void;

/** Holds the exam in a worker of its own, and hands the long work to others, so that it can always stop them. */
export class Session {
  private files = new LoadedFiles();
  private running = new AbortController();
  private readonly text: TextSource;
  /** These files' comparisons, by their set-up, so that one which is asked for again goes on from where it was. */
  private readonly compared = new Map<string, CrossValidation>();

  constructor(private readonly scripts: { fit: string; forecast: string; text: string }) {
    this.text = new TextSource(scripts.text);
  }

  change(change: Change, onProgress: OnProgress): Promise<Preview | Asked> {
    const apply = async (): Promise<Preview> => {
      this.files = await this.files.changed(change, onProgress);
      this.compared.clear();
      return this.files.preview();
    };
    return orAsked(apply());
  }

  dataset(): Dataset {
    return this.files.exam.dataset!;
  }

  bank(): Bank {
    return this.files.exam.bank;
  }

  /** The files' questions, and those of a forecast that forms can use. */
  catalogue(questions: QuestionForecast[], decisions: Decisions): Item[] {
    return catalogueOf(this.bank(), questions, decisions);
  }

  origin(): Omit<Origin, 'hideIds'> {
    const { exam, simulated } = this.files;
    return { files: exam.sources.map(({ file }) => file), notes: exam.notes, simulated };
  }

  rescore(decisions: Decisions, passMark: number | null): Rescoring {
    return rescoringOf(this.dataset(), applyDecisions(this.dataset(), decisions), passMark);
  }

  stored(): Promise<Stored> {
    return listStored();
  }

  erase(store: StoreName): Promise<void> {
    return erase(store);
  }

  stop(): void {
    this.running.abort();
  }

  /** When stopped it gives what had finished, or null if the fit to all responses had not. */
  async train(request: JobRequest, onProgress: Listener): Promise<Results | null> {
    let soFar = (): Results | null => null;
    await this.run(request, onProgress, (exam, host, text) =>
      study(exam, request.settings, host, (studied) => (soFar = () => present(studied(), request.encoder, text))),
    );
    return soFar();
  }

  /** The comparison so far also goes to `onProgress`, as each fit ends. Null when stopped. */
  compare(request: JobRequest, onProgress: Listener): Promise<Comparison | null> {
    const { models, encoder, settings } = request;
    return this.run(request, onProgress, (exam, host) => {
      const key = JSON.stringify([{ ...settings, model: null }, identity(encoder)]);
      if (!this.compared.has(key))
        this.compared.set(key, new CrossValidation(exam.dataset, settings.holdOut, settings.seed));
      return compare(exam, models, settings, host, (comparison) => onProgress({ comparison }), this.compared.get(key));
    });
  }

  /** Of the `questions`, or without them of the loaded items that few have answered. Null when stopped. */
  forecast(request: JobRequest, questions: File | null, onProgress: Listener): Promise<Forecast | null> {
    const job = { bank: this.bank(), questions, seed: request.settings.seed, onProgress };
    return this.stoppable(request, (reading) => runForecast({ ...job, ...reading }, this.text, this.scripts.forecast));
  }

  score(scoringFile: string, change: Change): Promise<NewStudents | Asked> {
    return orAsked(scoreNewStudents(scoringFile, this.files, change));
  }

  private run<Result>(
    request: JobRequest,
    onProgress: Listener,
    job: (exam: Exam, host: Host, text: PreparedText | null) => Promise<Result>,
  ): Promise<Result | null> {
    return this.stoppable(request, async (reading, gpu) => {
      const dataset = this.dataset();
      const texts = dataset.items.map((item) => item.text);
      const reads = readsText(request.models) && hasText(dataset);
      const text = reads ? await this.text.get({ ...reading, texts, onProgress }) : null;
      const host = browserHost(this.scripts.fit, gpu, reading.signal, onProgress);
      return job({ dataset, text: text?.features ?? null }, host, text);
    });
  }

  private async stoppable<Result>(
    { encoder, keepTokenStates: keep, settings }: JobRequest,
    job: (reading: Omit<TextRequest, 'texts' | 'onProgress'>, gpu: GpuKind) => Promise<Result>,
  ): Promise<Result | null> {
    const { signal } = (this.running = new AbortController());
    try {
      const gpu = await detectGpu();
      const device = gpu === 'hardware' && settings.engine !== 'simd' ? 'webgpu' : 'wasm';
      return await job({ encoder, device, keep, signal }, gpu);
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      // When one fit fails, the others must not start workers.
      this.running.abort();
    }
  }
}
