// The engines benchmark's side in Chromium, through the page's own workers.
import { simulatedExam, type ExamShape } from '../scripts/simulated-exam';
import { browserHost } from '../src/app/session/browser-host';
import { detectGpu, requestAdapter } from '../src/compute/gpu';
import { fit, study, type FitResult } from '../src/jobs/jobs';
import { DEFAULT_SETTINGS, type Settings } from '../src/jobs/settings';
import fitScript from '../workers/fit?worker&url';

export interface EngineJob extends Omit<ExamShape, 'text'> {
  /** Of items of 60 tokens. Zero is no text. */
  stateWidth: number;
  /** One fit; a fit and its five folds, as the Train step runs them; or one fit with a grid search. */
  work: 'fit' | 'train' | 'grid';
}

export async function adapter(): Promise<string> {
  const info = (await requestAdapter())?.info;
  return `${await detectGpu()} ${info?.vendor ?? ''} ${info?.architecture ?? ''}`;
}

export async function timeJob({ stateWidth, work, ...shape }: EngineJob, engine: Settings['engine'], threads: number) {
  const text = stateWidth ? { stateWidth, sentenceLengths: () => [25, 20, 15] } : undefined;
  const { exam } = simulatedExam({ ...shape, text });
  const settings: Settings = { ...DEFAULT_SETTINGS, model: 'mtdirt-etf', engine, grid: work === 'grid' };
  const host = { ...browserHost(fitScript, await detectGpu(), new AbortController().signal, () => {}), threads };
  const started = performance.now();
  let result!: FitResult;
  if (work === 'train') await study(exam, settings, host, (soFar) => (result = soFar().fit));
  else result = await fit(exam, settings, host);
  const { engine: used, validation } = result.summary;
  return { seconds: (performance.now() - started) / 1000, used, logLoss: validation!.logLoss };
}
