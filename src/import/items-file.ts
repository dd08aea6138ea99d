import type { Item } from '../dataset/dataset';
import { quote, type Table } from './table';
import { readId } from './values';

export const ITEM_COLUMNS = { required: ['item', 'text'], optional: ['topic', 'options', 'answer', 'fold'] } as const;
export const MOST_TEXT_CHARACTERS = 20_000;

export interface ItemsFile {
  name: string;
  items: Item[];
}

export function readItems(table: Table): ItemsFile {
  const items = new Map<string, Item>();
  table.read(ITEM_COLUMNS, (row) => {
    const item: Item = {
      id: readId(row, 'item'),
      text: row.cell('text').normalize('NFC'),
      topic: row.cell('topic'),
      options: readOptions(row.cell('options')),
      answer: row.cell('answer'),
      fold: row.cell('fold'),
    };
    if (item.text.length > MOST_TEXT_CHARACTERS) {
      throw row.fault(`the text is longer than the limit of ${MOST_TEXT_CHARACTERS.toLocaleString('en')} characters`);
    }
    const earlier = items.get(item.id);
    if (earlier && earlier.text !== item.text)
      throw row.fault(`item ${quote(item.id)} is listed again with another text`);
    if (!earlier) items.set(item.id, item);
  });
  return { name: table.name, items: [...items.values()] };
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
