import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';

export const SAMPLE = {
  responses: join(import.meta.dirname, '../../public/sample/simulated-responses.csv'),
  items: join(import.meta.dirname, '../../public/sample/simulated-items.csv'),
};

export const fileOf = (name, contents) => ({ name, bytes: Buffer.from(contents) });

export const parseCsv = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

export const readCsv = (path) => parseCsv(readFileSync(path, 'utf8'));
