import type { Cells, Dataset } from '../dataset/dataset';
import { quote, Table, type InputFile } from './table';
import { readId, readPosition } from './values';

const PAIR_COLUMNS = { required: ['person', 'item'], optional: ['position'] } as const;

export function readPairs(file: InputFile, dataset: Dataset): Cells {
  const persons = new Map(dataset.persons.map((id, index) => [id, index]));
  const items = new Map(dataset.items.map(({ id }, index) => [id, index]));
  const [person, item, position]: number[][] = [[], [], []];
  new Table(file, PAIR_COLUMNS.required).read(PAIR_COLUMNS, (row) => {
    const [personId, itemId] = [readId(row, 'person'), readId(row, 'item')];
    if (!persons.has(personId)) throw row.fault(`person ${quote(personId)} is not in the responses file`);
    if (!items.has(itemId))
      throw row.fault(`item ${quote(itemId)} is in neither the responses file nor the items file`);
    person.push(persons.get(personId)!);
    item.push(items.get(itemId)!);
    position.push(readPosition(row) ?? NaN);
  });
  return { person: new Int32Array(person), item: new Int32Array(item), position: new Float64Array(position) };
}
