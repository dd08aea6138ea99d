import type { Dataset, Item } from '../dataset/dataset';
import type { Description } from '../models/deep/describe';
import { totalsByKey } from '../numeric/summaries';

interface Observed {
  /** Responses with a score. */
  answered: number;
  shareCorrect: number;
}

export interface PersonEstimate extends Observed {
  id: string;
  ability: number;
  speed: number;
}

export interface ItemEstimate extends Observed, Item {
  difficulty: number;
  timeIntensity: number;
}

/** Every person and item of the input, in its order, with NaN for what cannot be estimated. */
export interface Estimates {
  persons: PersonEstimate[];
  items: ItemEstimate[];
}

export function listEstimates({ persons, items, responses }: Dataset, traits: Description['traits']): Estimates {
  const observed = (keys: Int32Array, count: number): ((index: number) => Observed) => {
    const { sums, counts } = totalsByKey(responses.correct, keys, count);
    return (index) => ({ answered: counts[index], shareCorrect: sums[index] / counts[index] });
  };
  const ofPerson = observed(responses.person, persons.length);
  const ofItem = observed(responses.item, items.length);
  const { ability, speed, difficulty, timeIntensity } = traits;
  return {
    persons: persons.map((id, index) => ({ id, ...ofPerson(index), ability: ability[index], speed: speed[index] })),
    items: items.map((item, index) => ({
      ...item,
      ...ofItem(index),
      difficulty: difficulty[index],
      timeIntensity: timeIntensity[index],
    })),
  };
}
