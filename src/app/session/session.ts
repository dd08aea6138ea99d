import type { Remote } from 'comlink';
import { attendedText, type AttendedSentence } from '../../analysis/attended-text';
import { detectGpu, type GpuKind } from '../../compute/gpu';
import { hasText } from '../../dataset/dataset';
import type { Fitter } from '../../jobs/fit-task';
import { study, type Evaluation, type FitResult } from '../../jobs/jobs';
import type { Host, Progress } from '../../jobs/pool';
import { remoteFitter } from '../../jobs/remote-fitter';
import { checkSettings, type ModelName, type Settings } from '../../jobs/settings';
import { itemsCsv, personsCsv } from '../../report/csv';
import { toJson } from '../../report/json';
import { LoadedFiles, NO_FILES, type FileRole, type Preview } from './loaded-files';
import { withWorker } from './start-worker';
import { erase, listStored, type Stored, type StoreName } from './storage';
import { TextSource, type EncoderChoice, type TextProgress } from './text-source';

/** Browsers that do not tell are taken to have this much memory. A quarter of it goes to fits. */
const USUAL_GIGABYTES = 8;

export interface TrainingRequest {
  model: ModelName;
  encoder: EncoderChoice;
  keepTokenStates: boolean;
  settings: Settings;
}

export type SessionProgress = Progress | TextProgress;

export interface Results extends Omit<FitResult, 'attention'> {
  evaluation: Evaluation;
  /** Null when no text was read. */
  encoder: string | null;
  /** By item. Empty without an encoder. */
  attention: AttendedSentence[][];
  downloads: Record<'persons' | 'items' | 'summary', File>;
}

/** Holds the exam in a worker of its own, and hands the long work to others, so that it can always stop them. */
export class Session {
  private files = new LoadedFiles(NO_FILES);
  private running = new AbortController();
  private readonly text: TextSource;

  constructor(private readonly scripts: { fit: string; text: string }) {
    this.text = new TextSource(scripts.text);
  }

  async load(files: File[], simulated: boolean): Promise<Preview> {
    this.files = await this.files.with(files, simulated);
    return this.files.preview;
  }

  remove(role: FileRole): Preview {
    this.files = this.files.without(role);
    return this.files.preview;
  }

  gpu(): Promise<GpuKind> {
    return detectGpu();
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

  /** Null when stopped. */
  async train(request: TrainingRequest, onProgress: (progress: SessionProgress) => void): Promise<Results | null> {
    const running = (this.running = new AbortController());
    try {
      return await this.analyse(request, running.signal, onProgress);
    } catch (error) {
      if (running.signal.aborted) return null;
      throw error;
    } finally {
      // When one fit fails, the others must not run on.
      running.abort();
    }
  }

  private async analyse(
    request: TrainingRequest,
    signal: AbortSignal,
    onProgress: (progress: SessionProgress) => void,
  ): Promise<Results> {
    const { model, encoder, keepTokenStates: keep } = request;
    const settings = checkSettings(request.settings);
    const { preview } = this.files;
    const dataset = this.files.dataset!;
    const gpu = await detectGpu();
    const texts = dataset.items.map((item) => item.text);
    const device = gpu === 'hardware' && settings.engine !== 'simd' ? 'webgpu' : 'wasm';
    const text =
      model !== 'mtdirt' && hasText(dataset)
        ? await this.text.get({ texts, encoder, device, keep, signal, onProgress })
        : null;
    const host: Host = {
      threads: navigator.hardwareConcurrency,
      memoryBytes: (((navigator as { deviceMemory?: number }).deviceMemory ?? USUAL_GIGABYTES) * 1e9) / 4,
      gpu,
      withFitter: (work) =>
        withWorker(this.scripts.fit, signal, (remote: Remote<Fitter>) => work(remoteFitter(remote))),
      onProgress,
    };
    const { fit, evaluation } = await study({ dataset, text: text?.features ?? null }, settings, host);
    const encoderName =
      text && (encoder.kind === 'hub' ? encoder.model.id : encoder.kind === 'none' ? 'none' : encoder.label);
    const file = (name: string, type: string, contents: string): File =>
      new File([contents], preview.simulated ? `simulated-${name}` : name, { type });
    // Without a byte-order mark, Excel garbles ids that are not ASCII.
    const csv = (name: string, contents: string): File =>
      file(name, 'text/csv', /\P{ASCII}/u.test(contents) ? `\ufeff${contents}` : contents);
    return {
      ...fit,
      evaluation,
      encoder: text && encoder.label,
      attention: fit.attention.map((attention, item) => attendedText(texts[item], text!.spans[item], attention)),
      downloads: {
        persons: csv('persons.csv', personsCsv(fit.estimates)),
        items: csv('items.csv', itemsCsv(fit.estimates)),
        summary: file('fit.json', 'application/json', toJson({ ...fit.summary, encoder: encoderName, evaluation })),
      },
    };
  }
}
