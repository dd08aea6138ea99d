import { ascendingOrder } from '../numeric/metrics';

const BINS = 10;

export interface CalibrationBin {
  predicted: number;
  observed: number;
  responses: number;
}

/** The mean outcome against the mean prediction, in tenths of the predictions. Equal predictions share a bin. */
export function calibrate(observed: Float64Array, predicted: Float32Array): CalibrationBin[] {
  const order = ascendingOrder(predicted).filter((cell) => !Number.isNaN(observed[cell] + predicted[cell]));
  const bins: CalibrationBin[] = [];
  for (let start = 0, end = 0; start < order.length; start = end) {
    const edge = Math.min(order.length, start + Math.ceil(order.length / BINS));
    let [predictions, outcomes] = [0, 0];
    for (; end < edge || (end < order.length && predicted[order[end]] === predicted[order[end - 1]]); end++) {
      predictions += predicted[order[end]];
      outcomes += observed[order[end]];
    }
    bins.push({ predicted: predictions / (end - start), observed: outcomes / (end - start), responses: end - start });
  }
  return bins;
}
