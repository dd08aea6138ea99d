import { bareItem } from '../dataset/dataset';
import { InputError } from '../dataset/input-error';
import { openTable } from './exam-files';
import { readItems, readText, type ItemsFile } from './items-file';
import { decode, type InputFile } from './table';

/** An items file, or plain text with a question on each line. */
export function readNewQuestions(file: InputFile): ItemsFile {
  const lines = decode(file).split('\n');
  if (!lines.some((line) => line.trim())) throw new InputError(`${file.name} holds no question.`);
  const table = openTable(file);
  if (/\.[ct]sv$/i.test(file.name) || (table.has('item') && table.has('text'))) return readItems(table);
  const items = lines
    .map((line, index) =>
      readText(line.trim(), (cause) => new InputError(`${file.name}, line ${index + 1}: ${cause}.`)),
    )
    .filter(Boolean)
    .map((text, index) => ({ ...bareItem(`new-${index + 1}`), text }));
  return { name: file.name, items, statistics: items.map(() => null), notes: [] };
}
