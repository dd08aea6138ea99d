// Moodle's grades report, its responses report, or both.
import { InputError } from '../../../dataset/input-error';
import { canonical } from '../../answer-key';
import { Question, type Meaning } from '../../choices';
import type { Draft } from '../../draft';
import { keyOf } from '../../headings';
import { parseNumber, SKIPPED } from '../../values';
import type { Layout } from '../layout';
import type { ReportRow } from '../report';
import { ReportMarks, sumOfMarks } from '../report-marks';
import { ReportPersons } from '../report-persons';
import { attemptRows, inOrderOfStart, isAverage, isFinished, pairAttempts } from './attempts';
import { findMoodleReport, SLOT_COLUMNS, type MoodleReport, type Slot } from './columns';
import { identifyQuestions, summaryAt } from './questions';
import { WORDS } from './words';

const SLOT_MEANINGS = { mark: 'correct', question: 'text', response: 'response', rightAnswer: 'answer' } as const;

export const moodleLayout: Layout = (sheet, choices) => {
  const moodle = findMoodleReport(sheet, choices);
  if (!moodle) return null;
  const { report, slots, identities } = moodle;
  const students = report.firstRows().filter((row) => !isAverage(moodle, row));
  const persons = new ReportPersons(report, identities, students);
  const meanings = new Map<number, Meaning>(persons.columns.map((column) => [column, 'person']));
  for (const slot of slots.filter((slot) => slot.points !== 0 && !isIgnored(moodle, slot)))
    for (const kind of SLOT_COLUMNS) meanings.set(slot[kind], SLOT_MEANINGS[kind]);
  const isGrades = slots.length === 0 || hasMarks(moodle);
  return {
    sheet,
    role: isGrades ? 'responses' : 'details',
    description: `Moodle's ${isGrades ? 'grades' : 'responses'} report`,
    columns: report.describe(report.header.map((_, column) => ({ column, meaning: meanings.get(column) ?? 'ignore' }))),
    meanings: ['person', isGrades ? 'correct' : 'response', 'ignore'],
    read: (draft, _, details) => readQuiz(draft, moodle, persons, details && findMoodleReport(details.sheet, choices)),
  };
};

function hasMarks({ slots }: MoodleReport): boolean {
  return slots.some(({ mark }) => mark >= 0);
}

function isIgnored({ report }: MoodleReport, slot: Slot): boolean {
  return SLOT_COLUMNS.some((kind) => report.ignores(slot[kind]));
}

function readQuiz(draft: Draft, moodle: MoodleReport, persons: ReportPersons, second: MoodleReport | null): void {
  const { notes } = draft.context;
  const graded = hasMarks(moodle);
  if (!graded) checkMarkable(draft, moodle);
  const marks = new ReportMarks(draft, 'Moodle');
  draft.inTestOrder = true;

  const attemptsOf = new Map<number, ReportRow[]>();
  for (const row of attemptRows(moodle, notes)) {
    const id = persons.idOf(row, notes);
    const person = draft.person(id);
    if (isFinished(moodle, row)) attemptsOf.set(person, [...(attemptsOf.get(person) ?? []), row]);
    else notes.add('Attempts that were not finished or not begun, left out', `${id} in row ${row.number}`);
  }
  const rows = [...attemptsOf.values()].flat();
  if (rows.length === 0) throw new InputError(`${draft.name} has no finished attempt.`);
  const worded = second ? pairAttempts(moodle, rows, second, notes) : new Map(rows.map((row) => [row, row]));
  // Marks are read from the one report, and words from the other.
  const all = moodle.slots.map((slot, at) => ({
    ...(second?.slots[at] ?? slot),
    mark: slot.mark,
    points: slot.points,
  }));
  const ignored = (at: number): boolean => [moodle, second].some((own) => own && isIgnored(own, own.slots[at]));
  const slots = all.filter(({ id, points }, at) => marks.counts(id, ignored(at), points));
  const itemOf = identifyQuestions(draft, second ?? moodle, slots, [...worded.values()]);

  for (const [person, own] of attemptsOf) {
    const id = draft.persons.names[person];
    inOrderOfStart(moodle, own, id, notes).forEach((row, attempt) => {
      const earned = slots.map((slot) => {
        const item = itemOf(slot, worded.get(row));
        const mark = graded ? writtenMark(marks, row, slot) : comparedMark(draft, row, slot, item!);
        if (item === undefined) notes.add('Marks on random questions that are unknown, left out', `${id}: ${slot.id}`);
        else if (mark !== null) {
          marks.outOf(item, slot.points ?? 1);
          marks.add(row, person, attempt, item, mark);
        }
        return mark ?? NaN;
      });
      if (all.some((slot) => slot.points !== 0 && !slots.includes(slot))) return;
      if (graded) marks.checkTotal(person, sumOfMarks(earned), row.cell(moodle.total), slackOf(moodle));
      else checkShare(draft, moodle, row, id, earned);
    });
  }
}

function checkMarkable({ name, context }: Draft, { slots }: MoodleReport): void {
  if (slots.length === 0)
    throw new InputError(`${name} has only totals. Download it with "Marks for each question" set to "Yes".`);
  const keyed = slots.some(({ id, rightAnswer }) => rightAnswer >= 0 || context.known.get(id)?.answer);
  if (!keyed || !slots.some(({ response }) => response >= 0))
    throw new Question(
      `${name} is Moodle's responses report, and has no marks. Add the quiz's grades report, or download this one with "response" and "right answer" ticked.`,
    );
  context.notes.add(
    'Reports marked against their right answers, one mark a question. Only the grades report has partial credit, weights and other accepted answers',
    name,
  );
}

function writtenMark(marks: ReportMarks, row: ReportRow, { id, mark: column }: Slot): number {
  if (/\p{L}/u.test(row.cell(column)) && WORDS.unmarked.includes(keyOf(row.cell(column)))) return NaN;
  const mark = marks.read(row, column, id);
  return Number.isNaN(mark) ? SKIPPED : mark;
}

/** Null for a question without a right answer, such as an essay. */
function comparedMark({ items, context }: Draft, row: ReportRow, slot: Slot, item: number): number | null {
  const { id, options } = items[item];
  const response = summaryAt(row, slot.response);
  const right = summaryAt(row, slot.rightAnswer) || context.known.get(id)?.answer;
  if (!right) {
    context.notes.add('Answers to questions without a right answer, left out', `${id} in row ${row.number}`);
    return null;
  }
  if (response === '') return SKIPPED;
  if (response === right) return 1;
  if (canonical(response, options) !== canonical(right, options)) return 0;
  context.notes.add(
    'Answers that differ from the right one only in case or form, counted as right',
    `${response} for ${right}`,
  );
  return 1;
}

/** Each mark is rounded, and so is the total. */
function slackOf({ slots, precision }: MoodleReport): number {
  return ((slots.length + 1) * precision) / 2;
}

/** Moodle's own grade shows where marking against the right answers falls short. */
function checkShare({ context }: Draft, moodle: MoodleReport, row: ReportRow, id: string, earned: number[]): void {
  const [own, moodles] = [
    sumOfMarks(earned) / earned.length,
    (parseNumber(row.cell(moodle.total)) ?? NaN) / moodle.fullTotal,
  ];
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  if (Math.abs(own - moodles) > 0.01)
    context.notes.add(
      "Attempts whose share of right answers is not Moodle's grade",
      `${id}: ${percent(own)} against ${percent(moodles)}`,
    );
}
