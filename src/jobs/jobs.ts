// The operations that the page and the command share. Each is a plan: some fits, and what to make of their outcomes.
import { listEstimates, type Estimates } from '../analysis/estimates';
import { selectCells, selectResponses, type Cells, type Dataset } from '../dataset/dataset';
import { scoreFolds, type Accuracy } from '../evaluation/accuracy';
import { makeFolds, trainingRows, type Fold, type HoldOut } from '../evaluation/folds';
import type { Description } from '../models/deep/describe';
import type { Attention } from '../models/deep/engine';
import { predictFromMeans } from '../models/means-baseline';
import type { Exam, Prediction } from '../models/model';
import type { FitOutcome, FitSummary } from './fit-task';
import { runFits, type Host, type PlannedFit } from './pool';
import type { Settings } from './settings';

export interface FitResult {
  summary: FitSummary & { gates: Description['gates'] };
  estimates: Estimates;
  attention: Attention[];
}

export interface Evaluation extends Pick<FitSummary, 'model' | 'engine' | 'seed' | 'experts' | 'alpha' | 'converged'> {
  holdOut: HoldOut;
  pooled: Accuracy;
  /** Person and item means, pooled over the same folds. */
  baseline: Accuracy;
  folds: (Accuracy &
    Pick<FitSummary, 'epochs' | 'converged'> & { fold: string; responses: number; baseline: Accuracy })[];
}

interface Plan<Result> {
  fits: PlannedFit[];
  finish(outcomes: FitOutcome[]): Result;
}

export function fit(exam: Exam, settings: Settings, host: Host): Promise<FitResult> {
  return carryOut(planFit(exam), exam, settings, host);
}

export function evaluate(exam: Exam, settings: Settings, host: Host): Promise<Evaluation> {
  return carryOut(planEvaluation(exam, settings), exam, settings, host);
}

export function predict(
  exam: Exam,
  cells: Cells,
  settings: Settings,
  host: Host,
): Promise<{ prediction: Prediction; summary: FitSummary }> {
  const fits = [{ name: 'All responses', prepare: () => ({ train: exam, want: cells }) }];
  return carryOut(
    { fits, finish: ([{ prediction, summary }]) => ({ prediction: prediction!, summary }) },
    exam,
    settings,
    host,
  );
}

/** `fit` and `evaluate` in one pool of workers. */
export function study(exam: Exam, settings: Settings, host: Host): Promise<{ fit: FitResult; evaluation: Evaluation }> {
  const [whole, folds] = [planFit(exam), planEvaluation(exam, settings)];
  const finish = ([first, ...rest]: FitOutcome[]) => ({ fit: whole.finish([first]), evaluation: folds.finish(rest) });
  return carryOut({ fits: [...whole.fits, ...folds.fits], finish }, exam, settings, host);
}

async function carryOut<Result>(plan: Plan<Result>, exam: Exam, settings: Settings, host: Host): Promise<Result> {
  return plan.finish(await runFits(exam, plan.fits, settings, host));
}

function planFit(exam: Exam): Plan<FitResult> {
  return {
    fits: [{ name: 'All responses', prepare: () => ({ train: exam, want: 'describe' }) }],
    finish([{ summary, description }]) {
      const { traits, gates, attention } = description!;
      return { summary: { ...summary, gates }, estimates: listEstimates(exam.dataset, traits), attention };
    },
  };
}

function planEvaluation({ dataset, text }: Exam, { holdOut, seed }: Settings): Plan<Evaluation> {
  const folds = makeFolds(dataset, holdOut, seed);
  const baselines: Prediction[] = [];
  const prepare = (fold: Fold, index: number): { train: Exam; want: Cells } => {
    const train: Dataset = selectResponses(dataset, trainingRows(dataset, fold));
    const cells = selectCells(dataset.responses, fold.rows);
    baselines[index] = predictFromMeans(train, cells);
    return { train: { dataset: train, text }, want: cells };
  };
  return {
    fits: folds.map((fold, index) => ({ name: `Fold ${fold.name}`, prepare: () => prepare(fold, index) })),
    finish(outcomes) {
      const network = scoreFolds(
        dataset,
        folds,
        outcomes.map(({ prediction }) => prediction!),
      );
      const baseline = scoreFolds(dataset, folds, baselines);
      const { model, engine, experts, alpha } = outcomes[0].summary;
      return {
        ...{ model, engine, seed, experts, alpha, holdOut },
        converged: outcomes.every(({ summary }) => summary.converged),
        pooled: network.pooled,
        baseline: baseline.pooled,
        folds: folds.map(({ name, rows }, index) => {
          const { epochs, converged } = outcomes[index].summary;
          return {
            fold: name,
            responses: rows.length,
            ...network.folds[index],
            epochs,
            converged,
            baseline: baseline.folds[index],
          };
        }),
      };
    },
  };
}
