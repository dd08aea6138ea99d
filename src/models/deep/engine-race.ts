import type { Exam } from '../model';
import type { EngineName } from './engine';
import type { NetworkOptions } from './options';
import { BATCH_SIZE, type Round } from './rounds';
import { createEngine } from './runner';
import { Trainer } from './trainer';

/** A batch takes several hundred dispatches, so no GPU is expected to finish one sooner than this. */
const GPU_BATCH_FLOOR_MS = 2;
/** Without text a round's cost is all in its batches, and a few of them show it. */
const PLAIN_TRIAL_ROWS = 8 * BATCH_SIZE;

/** Times a round of this very job on each engine. `lanes` fits run at once on the CPU, and one on the GPU. */
export async function fasterEngine(exam: Exam, options: NetworkOptions, lanes: number): Promise<EngineName> {
  const trainer = new Trainer(exam, options);
  const [first] = trainer.planEpoch();
  const round = exam.text ? first : { ...first, rows: first.rows.subarray(0, PLAIN_TRIAL_ROWS) };
  const cpu = (await timeRound('simd', trainer, round)) / lanes;
  // Starting the GPU engine can take longer than a whole fit, so it is tried only when it could win.
  if (cpu < GPU_BATCH_FLOOR_MS * Math.ceil(round.rows.length / BATCH_SIZE)) return 'simd';
  const gpu = await timeRound('webgpu', trainer, round).catch(() => Infinity);
  return gpu < cpu ? 'webgpu' : 'simd';
}

async function timeRound(name: EngineName, trainer: Trainer, round: Round): Promise<number> {
  const engine = await createEngine(name, trainer.wiring);
  engine.write(trainer.initialWeights);
  const time = async (): Promise<number> => {
    const started = performance.now();
    trainer.runRound(engine, round);
    await engine.takeLoss();
    return performance.now() - started;
  };
  // The first run compiles shaders or optimises the kernels.
  const milliseconds = Math.min(await time(), await time());
  engine.dispose();
  return milliseconds;
}
