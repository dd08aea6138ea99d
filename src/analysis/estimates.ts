import type { Dataset, Item } from '../dataset/dataset';
import {
  fieldsOf,
  ITEM_TRAITS,
  PERSON_TRAITS,
  type Description,
  type Field,
  type ItemTrait,
  type PersonTrait,
} from '../models/description';
import { totalsByKey } from '../numeric/summaries';

/** The traits in `Always` are there for every model, as NaN if it has no such thing. */
type Row<Trait extends string, Always extends Trait> = Record<Always, number> &
  Partial<Record<Field<Trait>, number>> & {
    id: string;
    /** Responses with a score. */
    answered: number;
    shareCorrect: number;
  };

export type PersonEstimate = Row<PersonTrait, 'ability' | 'speed'>;
export type ItemEstimate = Row<ItemTrait, 'difficulty' | 'timeIntensity'> & Item;

/** Every person and item of the input, in its order, with NaN for what cannot be estimated. */
export interface Estimates {
  persons: PersonEstimate[];
  items: ItemEstimate[];
  /** What the model gave. */
  personFields: Field<PersonTrait>[];
  itemFields: Field<ItemTrait>[];
}

export function listEstimates({ persons, items, responses }: Dataset, traits: Description['traits']): Estimates {
  const complete = <Base extends object>(rows: Base[], keys: Int32Array, columns: [string, Float64Array][]) => {
    const { sums, counts } = totalsByKey(responses.correct, keys, rows.length);
    return rows.map((row, index) => ({
      ...row,
      answered: counts[index],
      shareCorrect: sums[index] / counts[index],
      ...Object.fromEntries(columns.map(([field, values]) => [field, values[index]])),
    }));
  };
  const [personColumns, itemColumns] = [fieldsOf(traits, PERSON_TRAITS), fieldsOf(traits, ITEM_TRAITS)];
  return {
    persons: complete(
      persons.map((id) => ({ id, ability: NaN, speed: NaN })),
      responses.person,
      personColumns,
    ),
    items: complete(
      items.map((item) => ({ ...item, difficulty: NaN, timeIntensity: NaN })),
      responses.item,
      itemColumns,
    ),
    personFields: personColumns.map(([field]) => field),
    itemFields: itemColumns.map(([field]) => field),
  };
}
