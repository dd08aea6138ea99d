import { crossEntropy } from './logistic';

// Each metric skips cells whose observed value is missing (NaN), and is NaN when none is left.

export function logLoss(scores: Float64Array, logits: ArrayLike<number>): number {
  return meanOverObserved(scores, logits, crossEntropy);
}

export function meanSquaredError(observed: Float64Array, predicted: ArrayLike<number>): number {
  return meanOverObserved(observed, predicted, (value, prediction) => (value - prediction) ** 2);
}

function meanOverObserved(
  observed: Float64Array,
  predicted: ArrayLike<number>,
  loss: (value: number, prediction: number) => number,
): number {
  let sum = 0;
  let count = 0;
  for (let cell = 0; cell < observed.length; cell++) {
    if (Number.isNaN(observed[cell])) continue;
    sum += loss(observed[cell], predicted[cell]);
    count++;
  }
  return sum / count;
}

/**
 * The chance that a right answer is ranked above a wrong one, with ties as half.
 * A score u counts as u of a right answer and 1 − u of a wrong one. NaN when all are right or all wrong.
 */
export function areaOfSorted(scores: Float64Array, ascendingLogits: Float32Array): number {
  let [right, wrong, area] = [0, 0, 0];
  for (let end = 0; end < scores.length;) {
    const logit = ascendingLogits[end];
    let tiedRight = 0,
      tiedWrong = 0;
    do {
      const score = scores[end++];
      if (Number.isNaN(score)) continue;
      tiedRight += score;
      tiedWrong += 1 - score;
    } while (end < scores.length && ascendingLogits[end] === logit);
    area += tiedRight * (wrong + tiedWrong / 2);
    right += tiedRight;
    wrong += tiedWrong;
  }
  return area / (right * wrong);
}

/** Sorts packed (value, index) words natively, which is several times faster than a comparator. */
export function ascendingOrder(values: Float32Array): Int32Array {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const packed = new BigUint64Array(values.length);
  const halves = new Int32Array(packed.buffer);
  for (let index = 0; index < values.length; index++) {
    halves[2 * index] = index;
    halves[2 * index + 1] = bits[index] < 0 ? ~bits[index] : bits[index] | (1 << 31);
  }
  packed.sort();
  for (let rank = 0; rank < values.length; rank++) halves[rank] = halves[2 * rank];
  return halves.subarray(0, values.length);
}
