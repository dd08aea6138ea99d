import { selectResponses, type Dataset, type Responses } from '../dataset/dataset';
import type { Prediction } from '../models/model';
import { concatenate } from '../numeric/arrays';
import { areaUnderCurve, logLoss, meanSquaredError } from '../numeric/metrics';
import type { Fold } from './folds';

/** NaN where a measure is undefined: without times, or with every answer right. */
export interface Accuracy {
  auc: number;
  logLoss: number;
  rmseLogSeconds: number;
  rmseSeconds: number;
}

export interface CrossValidated {
  folds: Accuracy[];
  /** Over all the held-out responses at once. */
  pooled: Accuracy;
}

export function scoreFolds(dataset: Dataset, folds: Fold[], predictions: Prediction[]): CrossValidated {
  const score = (rows: Int32Array, prediction: Prediction): Accuracy =>
    accuracy(selectResponses(dataset, rows).responses, prediction);
  const join = (column: keyof Prediction): Float32Array =>
    concatenate(predictions.map((prediction) => prediction[column]));
  return {
    folds: folds.map(({ rows }, index) => score(rows, predictions[index])),
    pooled: score(concatenate(folds.map(({ rows }) => rows)), {
      logit: join('logit'),
      logSeconds: join('logSeconds'),
      seconds: join('seconds'),
    }),
  };
}

export function accuracy({ correct, seconds }: Responses, predicted: Prediction): Accuracy {
  return {
    auc: areaUnderCurve(correct, predicted.logit),
    logLoss: logLoss(correct, predicted.logit),
    rmseLogSeconds: Math.sqrt(meanSquaredError(seconds.map(Math.log), predicted.logSeconds)),
    rmseSeconds: Math.sqrt(meanSquaredError(seconds, predicted.seconds)),
  };
}
