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
import { cautions } from './cautions';
import { linkedGroups } from './groups';
import { marksOf } from './marks';

/** The traits in `Always` are there for every model, as NaN if it has no such thing. */
type Row<Trait extends string, Always extends Trait> = Record<Always, number> &
  Partial<Record<Field<Trait>, number>> & {
    id: string;
    /** Responses with a score. */
    answered: number;
    shareCorrect: number;
    /** From 1, or NaN without a score. Only when there are several groups. */
    group?: number;
  };

export type PersonEstimate = Row<PersonTrait, 'ability' | 'speed'> & { marks: number };
export type ItemEstimate = Row<ItemTrait, 'difficulty' | 'timeIntensity'> & Item;

/** Every person and item of the input, in its order, with NaN for what cannot be estimated. */
export interface Estimates {
  persons: PersonEstimate[];
  items: ItemEstimate[];
  /** What the model gave. */
  personFields: Field<PersonTrait>[];
  itemFields: Field<ItemTrait>[];
  /** Whether there are groups whose estimates cannot be compared. */
  grouped: boolean;
  cautions: string[];
}

/** The estimates of a fit to this dataset. */
export function fittedEstimates(dataset: Dataset, traits: Description['traits']): Estimates {
  const groups = linkedGroups(dataset);
  const estimates = { ...listEstimates(dataset, traits), cautions: cautions(dataset, groups) };
  if (groups.list.length < 2) return estimates;
  const grouped = <Listed>(rows: Listed[], places: Int32Array): Listed[] =>
    rows.map((row, index) => ({ ...row, group: places[index] + 1 || NaN }));
  return {
    ...estimates,
    persons: grouped(estimates.persons, groups.ofPerson),
    items: grouped(estimates.items, groups.ofItem),
    grouped: true,
  };
}

/** Without groups or cautions, as for persons who are scored against items that an earlier fit put on one scale. */
export function listEstimates(dataset: Dataset, traits: Description['traits']): Estimates {
  const { persons, items, responses } = dataset;
  const marks = marksOf(dataset);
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
      persons.map((id, index) => ({ id, ability: NaN, speed: NaN, marks: marks[index] })),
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
    grouped: false,
    cautions: [],
  };
}
