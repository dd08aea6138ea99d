import type { ItemList } from '../dataset/bank';
import { bareItem, type Item } from '../dataset/dataset';
import { STATISTICS_COLUMNS, StatisticsReader } from './item-statistics';
import { Notes, type ImportNote } from './notes';
import { quote, type Table } from './table';
import { readId } from './values';

export const ITEM_COLUMNS = {
  required: ['item', 'text'],
  optional: ['topic', 'options', 'answer', 'fold', ...STATISTICS_COLUMNS],
} as const;
export const MOST_TEXT_CHARACTERS = 20_000;

export interface ItemsFile extends ItemList {
  name: string;
  notes: ImportNote[];
}

export function readItems(table: Table): ItemsFile {
  const items = new Map<string, Item>();
  const statistics: ItemList['statistics'] = [];
  const notes = new Notes();
  const reader = new StatisticsReader(table, notes);
  table.read(ITEM_COLUMNS, (row) => {
    const item: Item = {
      ...bareItem(readId(row, 'item')),
      text: readText(row.cell('text'), row.fault),
      topic: row.cell('topic'),
      options: readOptions(row.cell('options')),
      answer: row.cell('answer'),
      fold: row.cell('fold'),
    };
    const earlier = items.get(item.id);
    if (earlier && earlier.text !== item.text)
      throw row.fault(`item ${quote(item.id)} is listed again with another text`);
    const figures = reader.read(row, item.id);
    if (earlier) {
      if (figures) notes.add(`Repeated items in ${table.name}, of which the first row is kept`, item.id);
      return;
    }
    items.set(item.id, item);
    statistics.push(figures);
  });
  reader.finish();
  return { name: table.name, items: [...items.values()], statistics, notes: notes.list() };
}

export function readText(written: string, fault: (cause: string) => Error): string {
  const text = written.normalize('NFC');
  if (text.length > MOST_TEXT_CHARACTERS)
    throw fault(`the text is longer than the limit of ${MOST_TEXT_CHARACTERS.toLocaleString('en')} characters`);
  return text;
}

/** A JSON list. Anything else is shown as it stands. */
function readOptions(cell: string): string[] {
  try {
    const options: unknown = JSON.parse(cell);
    return Array.isArray(options) ? options.map(String) : [cell];
  } catch {
    return cell ? [cell] : [];
  }
}
