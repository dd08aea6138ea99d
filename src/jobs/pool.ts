import type { GpuKind } from '../compute/gpu';
import { InputError } from '../dataset/input-error';
import type { EngineName } from '../models/deep/engine';
import { layoutFor } from '../models/deep/forward';
import type { NetworkOptions } from '../models/deep/options';
import type { EpochReport, Exam } from '../models/model';
import { stateBytes } from '../text/features';
import type { FitOutcome, FitTask, Fitter } from './fit-task';
import { checkSettings, type Settings } from './settings';

const LEAST_RESPONSES = 20;

export type Progress =
  | { plan: { fits: string[]; engine: EngineName; lanes: number } }
  | { fit: number; epoch: EpochReport }
  | { fit: number; finished: true }
  | { note: string };

/** What the page or the command lends to a job. */
export interface Host {
  threads: number;
  /** For all the fits that run at once. */
  memoryBytes: number;
  gpu: GpuKind;
  /** Runs `work` with a fitter of its own, and ends the fitter afterwards. */
  withFitter<Result>(work: (fitter: Fitter) => Promise<Result>): Promise<Result>;
  onProgress(progress: Progress): void;
}

export interface PlannedFit {
  name: string;
  /** Called when a worker is free, so that only running fits hold a copy of the data. */
  prepare(): Omit<FitTask, 'options'>;
}

/** Runs the fits on as many workers as cores and memory allow. No result depends on how many that is. */
export async function runFits(exam: Exam, fits: PlannedFit[], settings: Settings, host: Host): Promise<FitOutcome[]> {
  checkSize(exam);
  const { experts, alpha, seed } = checkSettings(settings);
  const options: NetworkOptions = {
    experts,
    alpha,
    seed,
    engine: settings.engine === 'auto' ? 'simd' : settings.engine,
  };
  const cpuLanes = Math.max(
    1,
    Math.min(host.threads, fits.length, Math.floor(host.memoryBytes / bytesPerFit(exam, experts))),
  );
  if (settings.engine === 'auto' && host.gpu === 'hardware') {
    options.engine = await host.withFitter((fitter) => fitter.fasterEngine(exam, options, cpuLanes));
  }
  const lanes = options.engine === 'simd' ? cpuLanes : 1;
  host.onProgress({ plan: { fits: fits.map(({ name }) => name), engine: options.engine, lanes } });

  const outcomes: FitOutcome[] = [];
  const queue = fits.entries();
  const work = async (fitter: Fitter): Promise<void> => {
    for (const [fit, { prepare }] of queue) {
      outcomes[fit] = await fitter.fit({ ...prepare(), options }, (event) => host.onProgress({ fit, ...event }));
      host.onProgress({ fit, finished: true });
    }
  };
  await Promise.all(Array.from({ length: lanes }, () => host.withFitter(work)));
  return outcomes;
}

/** A worker, its copies of the responses and token states, and the weights with their optimiser and averages. */
export function bytesPerFit(exam: Exam, experts: number): number {
  return (
    60e6 + 130 * exam.dataset.responses.item.length + 2 * stateBytes(exam.text) + 60 * layoutFor(exam, experts).size
  );
}

function checkSize({ dataset: { responses } }: Exam): void {
  const varies = (indices: Int32Array): boolean => indices.some((index) => index !== indices[0]);
  if (responses.item.length >= LEAST_RESPONSES && varies(responses.person) && varies(responses.item)) return;
  const counts = `persons: ${new Set(responses.person).size}, items: ${new Set(responses.item).size}, responses: ${responses.item.length}`;
  throw new InputError(
    `There is too little to learn from (${counts}). Training needs two persons, two items and ${LEAST_RESPONSES} responses.`,
  );
}
