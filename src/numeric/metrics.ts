import { ascendingOrder, take } from './arrays';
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
 * AUC: the chance that a right answer is ranked above a wrong one, with ties as half. A score u counts as u of a right
 * answer and 1 − u of a wrong one. Gives it for all the cells but one group; group −1 leaves none out.
 */
export function areaUnderCurve(
  scores: Float64Array,
  logits: Float32Array,
  groups: Int32Array,
  groupCount: number,
): (without: number) => number {
  const order = ascendingOrder(logits);
  const [sortedScores, sortedLogits, sortedGroups] = [take(scores, order), take(logits, order), take(groups, order)];
  const zeros = (): Float64Array => new Float64Array(groupCount);
  // By group: its right and wrong answers so far, and its part in the pairs, so that one pass serves every group.
  const [rights, wrongs, tiedWrongs, asRight, wrongsAbove, within] = [
    zeros(),
    zeros(),
    zeros(),
    zeros(),
    zeros(),
    zeros(),
  ];
  let right = 0,
    wrong = 0,
    area = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    let tiedRight = 0,
      tiedWrong = 0;
    do {
      const score = sortedScores[end];
      if (Number.isNaN(score)) continue;
      tiedRight += score;
      tiedWrong += 1 - score;
      tiedWrongs[sortedGroups[end]] += 1 - score;
    } while (++end < order.length && sortedLogits[end] === sortedLogits[start]);
    for (let at = start; at < end; at++) {
      const score = sortedScores[at],
        group = sortedGroups[at];
      if (Number.isNaN(score)) continue;
      asRight[group] += score * (wrong + tiedWrong / 2);
      wrongsAbove[group] += (1 - score) * (right + tiedRight / 2);
      within[group] += score * (wrongs[group] + tiedWrongs[group] / 2);
      rights[group] += score;
    }
    for (let at = start; at < end; at++) {
      wrongs[sortedGroups[at]] += tiedWrongs[sortedGroups[at]];
      tiedWrongs[sortedGroups[at]] = 0;
    }
    area += tiedRight * (wrong + tiedWrong / 2);
    right += tiedRight;
    wrong += tiedWrong;
  }
  return (group) => {
    if (group < 0) return area / (right * wrong);
    const asWrong = wrongs[group] * right - wrongsAbove[group];
    const pairs = (right - rights[group]) * (wrong - wrongs[group]);
    return pairs > 1e-6 ? (area - asRight[group] - asWrong + within[group]) / pairs : NaN;
  };
}
