import { bareItem, selectResponses, type Dataset } from '../dataset/dataset';
import { InputError } from '../dataset/input-error';
import { groupBy, range, take, unmarked } from '../numeric/arrays';
import { Notes, type ImportNote } from './notes';
import type { Table } from './table';
import { readId, readPosition, readScore, SecondsReader } from './values';

export const RESPONSE_COLUMNS = {
  required: ['person', 'item', 'correct'],
  optional: ['seconds', 'position', 'fold'],
} as const;
export const MOST_RESPONSES = 10e6;

export interface ResponsesFile {
  name: string;
  /** Its items have ids only. */
  dataset: Dataset;
  notes: ImportNote[];
}

export function readResponses(table: Table): ResponsesFile {
  const notes = new Notes();
  const [persons, items, folds] = [new Numbering(), new Numbering(), new Numbering()];
  const [person, item, correct, seconds, position, fold, rowNumbers]: number[][] = [[], [], [], [], [], [], []];
  const times = new SecondsReader(table.separator, 'seconds');
  const [hasPositions, hasFolds] = [table.has('position'), table.has('fold')];
  table.read(RESPONSE_COLUMNS, (row) => {
    const personIndex = persons.of(readId(row, 'person'));
    const itemIndex = items.of(readId(row, 'item'));
    const score = readScore(row);
    let time = times.read(row);
    if (time <= 0) {
      notes.add('Times of zero or less, left out while their scores are kept', `row ${row.number}`);
      time = NaN;
    }
    if (Number.isNaN(score)) {
      if (Number.isNaN(time)) return notes.add('Rows with neither a score nor a time, left out', `row ${row.number}`);
      notes.add('Rows without a score, used for their time only', `row ${row.number}`);
    }
    if (person.length === MOST_RESPONSES)
      throw row.fault(`the limit is ${MOST_RESPONSES.toLocaleString('en')} responses`);
    person.push(personIndex);
    item.push(itemIndex);
    correct.push(score);
    seconds.push(time);
    rowNumbers.push(row.number);
    if (hasFolds) fold.push(folds.of(row.cell('fold')));
    if (!hasPositions) return;
    const place = readPosition(row);
    if (place === null) notes.add('Positions that are not numbers, taken as unknown', `row ${row.number}`);
    position.push(place ?? NaN);
  });
  times.finish();
  if (correct.every(Number.isNaN)) throw new InputError(`${table.name}: no row has a score in its "correct" column.`);

  const all: Dataset = {
    persons: persons.names(),
    items: items.names().map(bareItem),
    responses: {
      person: new Int32Array(person),
      item: new Int32Array(item),
      correct: new Float64Array(correct),
      seconds: new Float64Array(seconds),
      ...(hasPositions && { position: new Float64Array(position) }),
    },
    folds: null,
  };
  const repeats = findRepeats(all);
  for (let index = repeats.indexOf(1); index >= 0; index = repeats.indexOf(1, index + 1))
    notes.add('Repeated attempts, left out in favour of the first in the file', `row ${rowNumbers[index]}`);
  const kept = unmarked(repeats);
  const dataset = selectResponses(all, kept);
  if (folds.names().some(Boolean))
    dataset.folds = { names: folds.names(), ofResponse: take(new Int32Array(fold), kept) };
  return { name: table.name, dataset, notes: notes.list() };
}

/** Marks every response to a person-item pair after its first. */
function findRepeats({ persons, items, responses }: Dataset): Uint8Array {
  const repeats = new Uint8Array(responses.item.length);
  const lastPerson = new Int32Array(items.length).fill(-1);
  groupBy(range(repeats.length), responses.person, persons.length).forEach((rows, person) => {
    for (const row of rows) {
      if (lastPerson[responses.item[row]] === person) repeats[row] = 1;
      lastPerson[responses.item[row]] = person;
    }
  });
  return repeats;
}

/** Numbers names in the order that they first appear. */
class Numbering {
  private readonly indices = new Map<string, number>();

  of(name: string): number {
    let index = this.indices.get(name);
    if (index === undefined) this.indices.set(name, (index = this.indices.size));
    return index;
  }

  names(): string[] {
    return [...this.indices.keys()];
  }
}
