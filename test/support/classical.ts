import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fit } from '../../src/jobs/jobs';
import { DEFAULT_SETTINGS } from '../../src/jobs/settings';
import { rowAt } from '../../src/numeric/columns';
import { itemsCsv, personsCsv } from '../../src/report/csv';
import { parseCsv, readCsv } from './files';
import { hostWith } from './host';
import { datasetOf } from './read';

const pathOf = (name) => join(import.meta.dirname, '../models/reference', `${name}.csv`);

export const examOf = (contents) => ({
  dataset: datasetOf(contents),
  text: null,
});
export const referenceRows = (name) => readCsv(pathOf(name));
export const referenceExam = (name) => examOf(readFileSync(pathOf(name)));

/** With its estimates as users get them: the rows of the two CSV files. */
export async function fitted(exam, settings, host = hostWith()) {
  const result = await fit(exam, { ...DEFAULT_SETTINGS, ...settings }, host);
  return { ...result, persons: parseCsv(personsCsv(result.estimates)), items: parseCsv(itemsCsv(result.estimates)) };
}

/** Gives one of our columns and one of a reference file's, matched by id. */
export function against(rows, name) {
  const reference = referenceRows(name);
  const [key] = Object.keys(reference[0]);
  const byId = new Map(rows.map((row) => [row[key], row]));
  return (column, theirs = (row) => row[column]) => [
    reference.map((row) => parseFloat(byId.get(row[key])[column])),
    reference.map((row) => parseFloat(theirs(row))),
  ];
}

export const personRows = ({ persons }) => persons.id.map((_, person) => rowAt(persons, person));
