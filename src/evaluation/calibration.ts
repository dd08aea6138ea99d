import { mean } from '../numeric/summaries';

const BINS = 10;
/** The bins' edges come from at most this many of the predictions. */
const SAMPLE = 50_000;

export interface CalibrationBin {
  predicted: number;
  observed: number;
  responses: number;
}

/** The mean outcome against the mean prediction, in tenths of the predictions. Equal predictions share a bin. */
export function calibrate(observed: Float64Array, predicted: Float32Array): CalibrationBin[] {
  const known = (cell: number): boolean => !Number.isNaN(observed[cell] + predicted[cell]);
  const sample: number[] = [];
  for (let at = 0; at < predicted.length; at += Math.max(1, predicted.length / SAMPLE))
    if (known(Math.floor(at))) sample.push(predicted[Math.floor(at)]);
  const sorted = Float32Array.from(sample).sort();
  const tops = Array.from({ length: BINS - 1 }, (_, bin) => sorted[Math.ceil(((bin + 1) * sorted.length) / BINS) - 1]);
  const bins = Array.from({ length: BINS }, () => ({ predicted: 0, observed: 0, responses: 0 }));
  for (let cell = 0; cell < predicted.length; cell++) {
    if (!known(cell)) continue;
    let index = 0;
    for (const top of tops) index += Number(predicted[cell] > top);
    bins[index].predicted += predicted[cell];
    bins[index].observed += observed[cell];
    bins[index].responses++;
  }
  return bins
    .filter(({ responses }) => responses > 0)
    .map(({ predicted, observed, responses }) => ({
      predicted: predicted / responses,
      observed: observed / responses,
      responses,
    }));
}

/** The share of values within their bounds, among those that have a value and bounds. */
export function coverage(observed: Float64Array, low: Float32Array, high: Float32Array): number {
  return mean(
    observed.map((value, at) => (Number.isNaN(value + low[at]) ? NaN : Number(value >= low[at] && value <= high[at]))),
  );
}
