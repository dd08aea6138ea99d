import type { Bank } from '../dataset/bank';
import type { Dataset } from '../dataset/dataset';
import { InputError } from '../dataset/input-error';
import { ITEM_COLUMNS, readItems, type ItemsFile } from './items-file';
import { Notes, type ImportNote } from './notes';
import { readResponses, RESPONSE_COLUMNS, type ResponsesFile } from './responses-file';
import { quote, Table, type InputFile } from './table';

const KNOWN_COLUMNS = [
  ...new Set([RESPONSE_COLUMNS, ITEM_COLUMNS].flatMap(({ required, optional }) => [...required, ...optional])),
];

export interface ImportedExam {
  dataset: Dataset;
  notes: ImportNote[];
}

export function openTable(file: InputFile): Table {
  return new Table(file, KNOWN_COLUMNS);
}

/** Item statistics without responses. */
export function isBank(table: Table): boolean {
  return !table.has('person') && (table.has('p_correct') || table.has('mean_seconds'));
}

/** Reads a file as whichever kind its header shows it to be. */
export function readEither(file: InputFile): { responses: ResponsesFile } | { items: ItemsFile } {
  const table = openTable(file);
  if (isBank(table) || (table.has('text') && !table.has('person'))) return { items: readItems(table) };
  if (table.has('person') || table.has('seconds') || table.has('correct')) return { responses: readResponses(table) };
  throw table.headerFault(
    'a responses file needs the columns "person", "item" and "correct", and an items file "item" and "text"',
  );
}

/** Gives the responses' items their details, and appends the items that nobody answered. */
export function joinFiles(responses: ResponsesFile, details: ItemsFile | null): ImportedExam {
  const { dataset } = responses;
  if (!details) return { dataset, notes: responses.notes };
  const notes = new Notes();
  const unanswered = new Map(details.items.map((item) => [item.id, item]));
  const answered = dataset.items.map((bare) => {
    const item = unanswered.get(bare.id) ?? bare;
    unanswered.delete(bare.id);
    if (item.text === '') notes.add(`Items with no text in ${details.name}`, item.id);
    return item;
  });
  if (unanswered.size === details.items.length) {
    const examples = `${quote(details.items[0].id)} against ${quote(dataset.items[0].id)}`;
    throw new InputError(`${details.name} has no item id in common with ${responses.name} (such as ${examples}).`);
  }
  for (const id of unanswered.keys()) notes.add('Items that nobody answered', id);
  return {
    dataset: { ...dataset, items: [...answered, ...unanswered.values()] },
    notes: [...responses.notes, ...details.notes, ...notes.list()],
  };
}

/** `dataset` is the responses joined with the `details`, if there are any. */
export function bankOf(dataset: Dataset | null, details: ItemsFile | null): Bank {
  const items = dataset?.items ?? details?.items ?? [];
  const statistics = new Map(details?.items.map(({ id }, at) => [id, details.statistics[at]]));
  return { items, statistics: items.map(({ id }) => statistics.get(id) ?? null), dataset };
}
