// How far each answer was from the person's own pace and accuracy. The factor model cannot say: where many rush the
// same last items, it learns their rush as one more factor. So an item's usual time is taken from the quicker half of
// the cohort, who had no need to hurry, and a person's pace from the first half of their test.
import { chanceAt } from '../../../models/plus/scoring';
import { take } from '../../../numeric/arrays';
import { mean, meansByKey, median } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import type { TestOrder } from './order';

const FEWEST_QUICK = 5;
/** In ln seconds. A longer pause counts as this long, and a quicker guess as this quick. */
const [MOST_SLOWER, MOST_FASTER] = [1.5, 2.5];

export interface Departures {
  /** By item: ln seconds at the average pace, without hurry. */
  usual: Float64Array;
  /** By person: ln seconds above the usual, in the first half of their test. */
  slowness: Float64Array;
  /** By response: ln seconds above the person's pace. */
  time: Float64Array;
  /** By response: the score above the 2PL's chance of a right answer. */
  score: Float64Array;
}

export function findDepartures({ dataset, byItem, answers, traits }: Basis, { answered }: TestOrder): Departures {
  const { person, item, seconds, correct } = dataset.responses;
  const logSeconds = seconds.map(Math.log);
  const slownessFrom = (usual: Float64Array): Float64Array =>
    Float64Array.from(answered, (rows) =>
      mean(Array.from(rows.subarray(0, Math.ceil(rows.length / 2)), (row) => logSeconds[row] - usual[item[row]])),
    );
  const rough = slownessFrom(meansByKey(logSeconds, item, byItem.length).means);
  const middle = median(rough);
  const level = logSeconds.map((value, row) => value - rough[person[row]]);
  const usual = Float64Array.from(byItem, (rows) => {
    const quick = rows.filter((row) => rough[person[row]] <= middle && seconds[row] > 0);
    return median(take(level, quick.length >= FEWEST_QUICK ? quick : rows));
  });
  const slowness = slownessFrom(usual);
  return {
    ...{ usual, slowness },
    time: logSeconds.map((value, row) =>
      Math.max(-MOST_FASTER, Math.min(MOST_SLOWER, value - usual[item[row]] - slowness[person[row]])),
    ),
    score: correct.map((value, row) => value - chanceAt(answers, item[row], traits.ability!.value[person[row]])),
  };
}
