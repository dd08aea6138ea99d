import { ENGINE_LABELS } from '../../models/deep/engine';
import type { EpochReport } from '../../models/model';
import type { SessionProgress } from '../session/session';

export interface FitProgress {
  name: string;
  epochs: EpochReport[];
  done: number;
}

/** The progress of one training run. */
export class Run {
  activity = $state('Starting');
  detail = $state('');
  /** Of the current activity. Null when it cannot be told. */
  done = $state<number | null>(null);
  fits = $state.raw<FitProgress[]>([]);
  notes = $state.raw<string[]>([]);
  /** Reports can come faster than the screen changes, so they are shown a frame's worth at a time. */
  private pending: FitProgress[] = [];
  private frame = 0;

  constructor(private readonly encoder: string) {}

  update(progress: SessionProgress): void {
    if ('note' in progress) {
      if (!this.notes.includes(progress.note)) this.notes = [...this.notes, progress.note];
    } else if ('step' in progress) {
      const device = progress.step === 'encode' ? progress.device : null;
      this.activity = progress.step === 'download' ? `Downloading ${this.encoder}` : 'Reading the questions';
      this.detail = device ? `${this.encoder} on ${device === 'webgpu' ? 'WebGPU' : 'WebAssembly'}` : '';
      this.done = progress.done || null;
    } else if ('plan' in progress) {
      const { fits, engine, lanes } = progress.plan;
      this.activity = 'Training';
      this.detail = `${ENGINE_LABELS[engine]}${lanes > 1 ? `, ${lanes} fits at a time` : ''}`;
      this.pending = fits.map((name) => ({ name, epochs: [], done: 0 }));
      this.show();
    } else {
      const fit = this.pending[progress.fit];
      if ('epoch' in progress) fit.epochs.push(progress.epoch);
      fit.done = 'epoch' in progress ? Math.max(fit.done, 0.98 * progress.epoch.done) : 1;
      this.frame ||= requestAnimationFrame(() => this.show());
    }
  }

  private show(): void {
    this.frame = 0;
    this.fits = this.pending.map((fit) => ({ ...fit, epochs: [...fit.epochs] }));
    this.done = this.fits.reduce((sum, fit) => sum + fit.done, 0) / this.fits.length;
  }
}
