import { proxy, type Remote } from 'comlink';
import type { GpuKind } from '../../compute/gpu';
import { InputError, messageOf } from '../../dataset/input-error';
import { DEFAULT_SETTINGS, type ModelName } from '../../jobs/settings';
import type { CatalogueEntry } from '../../text/catalogue';
import { neededFiles } from '../../text/encoder/model-files';
import type { FileRole, Preview } from '../session/loaded-files';
import type { Results, Session, SessionProgress } from '../session/session';
import type { Started } from '../session/start-worker';
import type { Stored, StoreName } from '../session/storage';
import type { EncoderChoice } from '../session/text-source';
import { Run } from './run.svelte';

export type Step = 'data' | 'train' | 'results';

export const NO_ENCODER: EncoderChoice = { kind: 'none', label: 'No encoder' };
export const SAMPLE_FILES = ['simulated-responses.csv', 'simulated-items.csv'];

/** Everything that the page shows, and what the user can do to it. The data itself stays in the session's worker. */
export class Workspace {
  step = $state<Step>('data');
  error = $state<string | null>(null);
  loading = $state(false);
  preview = $state.raw<Preview | null>(null);
  gpu = $state<GpuKind>('none');
  stored = $state.raw<Stored>({ encoders: [], tokenStates: 0 });

  model = $state<ModelName>('mtdirt-etf');
  encoder = $state.raw(NO_ENCODER);
  folder = $state.raw<EncoderChoice | null>(null);
  keepTokenStates = $state(false);
  settings = $state({ ...DEFAULT_SETTINGS });
  /** A download that waits for the user's agreement. */
  offer = $state.raw<CatalogueEntry | null>(null);

  run = $state.raw<Run | null>(null);
  stopped = $state(false);
  results = $state.raw<(Results & { run: Run }) | null>(null);

  readonly readsText = $derived(this.model !== 'mtdirt' && !!this.preview?.overview?.hasText);
  readonly busy = $derived(this.loading || this.run !== null);
  private readonly agreed: string[] = [];

  constructor(private readonly session: Started<Session>) {
    void this.attempt(
      async (session) => ([this.gpu, this.stored] = await Promise.all([session.gpu(), session.stored()])),
    );
  }

  go(step: Step): void {
    this.step = step;
    this.error = null;
    scrollTo(0, 0);
  }

  async load(files: File[]): Promise<void> {
    if (files.length > 0) await this.changeFiles((session) => session.load(files, false));
  }

  loadSample(): Promise<void> {
    return this.changeFiles(async (session) => session.load(await Promise.all(SAMPLE_FILES.map(fetchSample)), true));
  }

  remove(role: FileRole): Promise<void> {
    return this.changeFiles((session) => session.remove(role));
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

  agreeToOffer(): Promise<void> {
    this.agreed.push(this.offer!.id);
    this.offer = null;
    return this.train();
  }

  /** Earlier results stay until new ones replace them. */
  train(): Promise<void> {
    return this.attempt(async (session) => {
      const { encoder, model, keepTokenStates } = this;
      // Another tab, or the browser, may have emptied the cache since it was last listed.
      this.stored = await session.stored();
      if (this.busy) return;
      if (
        this.readsText &&
        encoder.kind === 'hub' &&
        ![...this.stored.encoders, ...this.agreed].includes(encoder.model.id)
      ) {
        this.offer = encoder.model;
        return;
      }
      const run = (this.run = new Run(encoder.label));
      this.stopped = false;
      scrollTo(0, 0);
      try {
        const request = { model, encoder, keepTokenStates, settings: $state.snapshot(this.settings) };
        const results = await session.train(
          request,
          proxy((progress: SessionProgress) => run.update(progress)),
        );
        this.stopped = results === null;
        if (!results) return;
        this.results = { ...results, run };
        this.go('results');
      } finally {
        this.run = null;
        this.agreed.length = 0;
        this.stored = await session.stored();
      }
    });
  }

  stop(): Promise<void> {
    return this.attempt((session) => session.stop());
  }

  private async changeFiles(change: (session: Remote<Session>) => Promise<Preview>): Promise<void> {
    if (this.busy) return;
    this.go('data');
    this.loading = true;
    await this.attempt(async (session) => {
      const preview = await change(session);
      this.preview = preview.names.responses || preview.names.items ? preview : null;
      this.results = null;
      this.stopped = false;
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
