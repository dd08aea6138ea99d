import type { GpuKind } from '../compute/gpu';
import { forModels, type Cells, type Dataset } from '../dataset/dataset';
import { InputError } from '../dataset/input-error';
import type { Search } from '../evaluation/search';
import { MODELS, type ModelName } from '../models/catalogue';
import type { EngineName } from '../models/deep/engine';
import { layoutFor } from '../models/deep/forward';
import type { Exam, FitProgress } from '../models/model';
import { totalsByKey } from '../numeric/summaries';
import { stateBytes } from '../text/features';
import { fitModel, isSampled, MOST_EXPERTS_SEARCHED } from './fit-model';
import type { FitOutcome, Task } from './fit-task';
import { Pool, type OpenFitter } from './pool';
import { checkSettings, type Settings } from './settings';

const LEAST_RESPONSES = 20;
/** The fits that share one worker, and with it their dispatches. */
const FITS_ON_GPU = 12;
/** A search has dozens of trials ready at a time. */
const TRIALS_AT_ONCE = 64;

export type Progress =
  | { plan: { fits: string[]; engine: EngineName; lanes: number } }
  | { fit: number; progress: FitProgress }
  | { fit: number; search: Search }
  | { fit: number; finished: true }
  | { note: string };

/** What the page or the command lends to a job. */
export interface Host {
  threads: number;
  /** For all the fits that run at once. */
  memoryBytes: number;
  gpu: GpuKind;
  /** One of at most `lanes`. */
  openFitter(lanes: number): OpenFitter;
  onProgress(progress: Progress): void;
}

export interface PlannedFit {
  name: string;
  model: ModelName;
  /** Called when the fit's turn comes, so that only running fits hold a copy of the data. */
  prepare(): { train: Dataset; want: Cells | 'describe' };
  finish(outcome: FitOutcome): void;
}

/** Runs the fits on as many workers as cores and memory allow. No result depends on how many that is. */
export async function runFits(exam: Exam, fits: PlannedFit[], given: Settings, host: Host): Promise<void> {
  checkSize(exam.dataset);
  const models = fits.map(({ model }) => model);
  const settings = checkSettings(given, models);
  const bytes = Math.max(1, ...[...new Set(models)].map((model) => bytesPerTask(exam, { ...settings, model })));
  const room = Math.floor(memoryForFits(exam, host) / bytes);
  const tasksOf = (some: ModelName[]): number =>
    some.reduce((sum, model) => sum + tasksAtOnce({ ...settings, model }), 0);
  const pool: Pool = new Pool(
    () => host.openFitter(pool.lanes),
    Math.max(1, Math.min(host.threads, tasksOf(models), room)),
  );
  const networks = models.filter((model) => MODELS[model].family === 'network');
  const stacked = Math.max(1, Math.min(FITS_ON_GPU, tasksOf(networks), room));
  try {
    const load = { fits: tasksOf(networks), simd: pool.lanes, webgpu: stacked };
    const engine = await chooseEngine(exam, networks.at(-1), settings, host.gpu, (task) =>
      pool.run((fitter) => fitter.fasterEngine(task, load)),
    );
    const onGpu = engine === 'webgpu' ? networks : [];
    host.onProgress({ plan: { fits: fits.map(({ name }) => name), engine, lanes: onGpu.length > 0 ? 1 : pool.lanes } });
    const runAll = (isOnGpu: boolean, lanes: number): Promise<unknown> => {
      const queue = [...fits.entries()].filter(([, { model }]) => onGpu.includes(model) === isOnGpu).values();
      const work = async (): Promise<void> => {
        for (const [fit, { model, prepare, finish }] of queue) {
          const { train, want } = prepare();
          const options = { ...settings, model, engine };
          const task = { train: examFor(model, { ...exam, dataset: train }), want, options };
          finish(
            await fitModel(pool, task, (event) =>
              host.onProgress('done' in event ? { fit, progress: event } : { fit, ...event }),
            ),
          );
          host.onProgress({ fit, finished: true });
        }
      };
      return Promise.all(Array.from({ length: lanes }, work));
    };
    await runAll(false, pool.lanes);
    if (onGpu.length === 0) return;
    pool.stack(stacked);
    await runAll(true, stacked);
  } finally {
    pool.close();
  }
}

/** `model` is the job's last network, which is its costliest. */
async function chooseEngine(
  exam: Exam,
  model: ModelName | undefined,
  settings: Settings,
  gpu: GpuKind,
  race: (task: Task) => Promise<EngineName>,
): Promise<EngineName> {
  if (!model) return 'simd';
  if (settings.engine !== 'auto') return settings.engine;
  if (gpu !== 'hardware') return 'simd';
  return race({ train: examFor(model, exam), options: { ...settings, model, engine: 'simd' } });
}

function examFor(model: ModelName, { dataset, text }: Exam): Exam {
  return { dataset: forModels(dataset), text: MODELS[model].readsText ? text : null };
}

function tasksAtOnce(settings: Settings): number {
  if (isSampled(settings)) return settings.chains;
  return MODELS[settings.model].family === 'network' && (settings.grid || settings.prune) ? TRIALS_AT_ONCE : 1;
}

/** However much the machine has, the fits take only what the page or command, with its own copies, leaves of 2 GB. */
function memoryForFits({ dataset }: Exam, host: Host): number {
  return Math.min(host.memoryBytes, 1.8e9 - 120 * dataset.responses.item.length);
}

/** A worker with its copies of the responses, and the model's own tables. */
export function bytesPerTask(exam: Exam, settings: Settings): number {
  const { persons, items, responses } = exam.dataset;
  const worker = 60e6 + 130 * responses.item.length;
  if (MODELS[settings.model].family === 'classical')
    return worker + (persons.length + 10 * items.length) * 1000 * (isSampled(settings) ? 2 * settings.chains : 1);
  // Its tables and cells are in the kernels' memory, for the whole fit and for a fold, which is freed late.
  if (MODELS[settings.model].family === 'plus')
    return (
      worker + 50e6 + 80 * responses.item.length + 2500 * (persons.length + 2 * items.length) + stateBytes(exam.text)
    );
  const seen = examFor(settings.model, exam);
  const experts = settings.grid ? MOST_EXPERTS_SEARCHED : settings.experts;
  return worker + 2 * stateBytes(seen.text) + 60 * layoutFor(seen, { ...settings, experts, engine: 'simd' }).size;
}

/** Times alone are not enough: a person or item counts only with a score. */
export function checkSize({ persons, items, responses }: Dataset): void {
  const scoresOf = (keys: Int32Array, count: number): Int32Array =>
    totalsByKey(responses.correct, keys, count).counts.filter((scores) => scores > 0);
  const [byPerson, byItem] = [scoresOf(responses.person, persons.length), scoresOf(responses.item, items.length)];
  const scores = byItem.reduce((sum, count) => sum + count, 0);
  const cause =
    (byPerson.length === 1 && 'With only one student, a hard question cannot be told from a weak student.') ||
    (byItem.length === 1 && 'With only one question, its score is all that can be said of a student.') ||
    (scores < LEAST_RESPONSES && `The exam has only ${scores} scores.`);
  if (!cause) return;
  const counts = `persons: ${byPerson.length}, items: ${byItem.length}, responses: ${scores}`;
  throw new InputError(
    `There is too little to learn from (${counts}). ${cause} An analysis needs two students, two questions and ${LEAST_RESPONSES} scores.`,
  );
}
