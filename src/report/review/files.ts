import type { Review } from '../../analysis/review/review';
import { recordsCsv, type Records } from '../csv';
import { questionRecords } from './questions-rows';
import { respondingItemColumns, respondingPersonColumns } from './responding-rows';
import { gradebookCsv, studentRecords } from './students-rows';
import { timeRecords } from './timing-tables';

/** A part's columns, as a record for every item or person in the review's order. Keys are written in snake case. */
type Columns = (review: Review) => Records;

const ITEM_COLUMNS: Columns[] = [
  ({ items }) => items.map(({ id }) => ({ item: id })),
  questionRecords,
  ({ timing }) => timeRecords(timing.items),
  respondingItemColumns,
];
const PERSON_COLUMNS: Columns[] = [
  ({ persons }) => persons.map((person) => ({ person })),
  studentRecords,
  ({ timing }) => timeRecords(timing.persons),
  respondingPersonColumns,
];

const reportLabels: Columns = ({ standIns }) => standIns.map((reportLabel) => ({ reportLabel }));

/** The tables that the page offers and the command writes, by file name. */
export const REVIEW_TABLES = {
  'items.csv': (review: Review) => sideBySide(ITEM_COLUMNS, review),
  'persons.csv': (review: Review) => sideBySide([...PERSON_COLUMNS, reportLabels], review),
  'gradebook.csv': gradebookCsv,
};

function sideBySide(columns: Columns[], review: Review): string {
  const parts = columns.map((ofPart) => ofPart(review));
  return recordsCsv(parts[0].map((_, row) => Object.assign({}, ...parts.map((part) => part[row]))));
}
