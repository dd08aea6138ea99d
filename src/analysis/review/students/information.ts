// What the average student's test tells at each ability. An item counts by the share of students with a score on it.
import { whereReaches } from '../../../numeric/bisection';
import { sigmoid } from '../../../numeric/logistic';
import { totalsByKey } from '../../../numeric/summaries';
import type { Basis } from '../basis';

/** Abilities and difficulties are shown from minus this to this. */
export const WIDEST_ABILITY = 4;
const POINTS = 81;

export interface Precision {
  ability: number;
  information: number;
  /** 1 / √information. */
  error: number;
}

export interface TestInformation {
  curve: Precision[];
  /** Where the expected marks equal the pass mark. Null without one, or if that is off the curve. */
  atPassMark: Precision | null;
}

export function informationOf({ dataset, answers, traits }: Basis, passMark: number | null): TestInformation {
  const { items, responses } = dataset;
  const takers = traits.ability!.value.filter((ability) => !Number.isNaN(ability)).length;
  const { counts } = totalsByKey(responses.correct, responses.item, items.length);
  const used = [...items.keys()].filter((item) => counts[item] > 0);
  // As in the students' own abilities, an item on which abler students do worse says nothing.
  const slopeOf = (item: number): number => Math.max(0, answers.discrimination.value[item]);
  const sumAt = (ability: number, term: (chance: number, item: number) => number): number =>
    used.reduce((sum, item) => {
      const chance = sigmoid(slopeOf(item) * ability + answers.intercept.value[item]);
      return sum + (counts[item] / takers) * term(chance, item);
    }, 0);
  const precisionAt = (ability: number): Precision => {
    const information = sumAt(
      ability,
      (chance, item) => (slopeOf(item) ** 2 * chance * (1 - chance)) / answers.dispersions[item],
    );
    return { ability, information, error: information ** -0.5 };
  };
  const passing =
    passMark === null
      ? null
      : rootOf((ability) => sumAt(ability, (chance, item) => items[item].points * (chance - passMark)));
  return {
    curve: Array.from({ length: POINTS }, (_, at) => precisionAt(WIDEST_ABILITY * ((2 * at) / (POINTS - 1) - 1))),
    atPassMark: passing === null ? null : precisionAt(passing),
  };
}

function rootOf(rising: (ability: number) => number): number | null {
  return rising(-WIDEST_ABILITY) < 0 && rising(WIDEST_ABILITY) > 0 ? whereReaches(rising, 0, WIDEST_ABILITY) : null;
}
