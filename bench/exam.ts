import { joinFiles, openTable } from '../src/import/exam-files';
import { readItems } from '../src/import/items-file';
import { readResponses } from '../src/import/responses-file';
import type { Table } from '../src/import/table';
import type { Exam } from '../src/models/model';
import { prepareText } from '../src/text/prepare';

/** In Chromium, from the folder that the benchmark serves. Text is read without an encoder. */
export async function fetchExam(responses: string, items: string | null = null): Promise<Exam> {
  const { dataset } = joinFiles(
    readResponses(await fetchTable(responses)),
    items ? readItems(await fetchTable(items)) : null,
  );
  if (!items) return { dataset, text: null };
  const texts = dataset.items.map(({ text }) => text);
  return { dataset, text: (await prepareText(texts, null, () => {})).features };
}

async function fetchTable(name: string): Promise<Table> {
  const bytes = new Uint8Array(await (await fetch(`/files/${encodeURIComponent(name)}`)).arrayBuffer());
  return openTable({ name, bytes });
}
