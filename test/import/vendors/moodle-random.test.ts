import { expect, test } from 'vitest';
import { Question } from '../../../src/import/choices';
import { withoutOrder } from '../../../src/import/layouts/moodle/summary';
import { cleanExam, edited, noteOn, QUESTIONS, readReports, SHARES, sharesOf, without } from './class';
import { gradesReport, responsesReport } from './moodle-reports';

const grades = gradesReport();
const OTHER = { text: 'Which is even?', options: ['11', '12', '13'], answer: '12' };
const drawing = (other) =>
  responsesReport(SHARES, (student, slot) => (slot === 0 && student % 2 ? other : QUESTIONS[slot]));
const responses = drawing(OTHER);
const reversed = ([header, ...rows]) => [header, ...rows.reverse()];
const takersOf = ({ dataset, rows }, text) =>
  dataset.items
    .filter((item) => item.text === text)
    .map(({ id }) => rows.filter(([, item]) => item === id).map(([person, , share]) => `${person}: ${share}`));

test('the questions of a random slot are items of their own, and the other slots keep their numbers', () => {
  const exam = readReports({ grades, responses });
  expect(takersOf(exam, QUESTIONS[0].text)).toEqual([['s01: 1', 's03: 1', 's05: 0']]);
  expect(takersOf(exam, OTHER.text)).toEqual([['s02: 0', 's04: 1']]);
  expect(exam.dataset.items.map(({ id }) => id).join()).toMatch(/^Q-\w{6},Q-\w{6},Q2,Q3,Q4$/);
  expect(noteOn(exam, 'several questions')).toContain('Q1: 2');
  expect(exam.applied.randomQuestions).toBe('apart');
});

test('items depend neither on the order of the rows, nor on the grades report', () => {
  const { items } = readReports({ grades, responses }).dataset;
  expect(readReports({ grades: reversed(grades), responses: reversed(responses) }).dataset.items).toEqual(items);
  expect(readReports({ responses }).dataset.items.map(({ id }) => id)).toEqual(items.map(({ id }) => id));
});

test('a question is one item in whichever slot it was drawn, unless the slots differ in marks', () => {
  const swapped = responsesReport(SHARES, (student, slot) => QUESTIONS[slot < 2 ? (slot + student) % 2 : slot]);
  expect(takersOf(readReports({ swapped }), QUESTIONS[0].text)).toEqual([
    ['s01: 1', 's02: 0', 's03: 1', 's04: 0', 's05: 0'],
  ]);
  const { items } = readReports({ grades, swapped }).dataset;
  expect(items.filter(({ text }) => text === QUESTIONS[0].text).map(({ points }) => points)).toEqual([1, 2]);
});

test('questions with one text and different right answers are different items', () => {
  const exam = readReports({ grades, responses: drawing({ ...QUESTIONS[0], answer: '25' }) });
  expect(takersOf(exam, QUESTIONS[0].text).toSorted()).toEqual([
    ['s01: 1', 's03: 1', 's05: 0'],
    ['s02: 0', 's04: 1'],
  ]);
});

test('slots can be read as items all the same', () => {
  expect(readReports({ grades, responses }, { randomQuestions: 'by-slot' }).rows).toEqual(cleanExam(SHARES).rows);
});

test('right answers that vary, without text, raise a question', () => {
  const reports = { grades, responses: without(responses, /^Question/) };
  expect(() => readReports(reports)).toThrow(Question);
  expect(() => readReports(reports)).toThrow('the right answer to Q1 is "23" for one student and "12" for another');
  expect(readReports(reports, { randomQuestions: 'apart' }).dataset.items).toHaveLength(5);
});

test("each of a student's attempts is paired with its own questions", () => {
  const again = { Started: '4 March 2026  9:00 AM', Duration: '9 mins' };
  const shares = { s01: [0, 1, 1, 1] };
  const second = responsesReport(shares, (_, slot) => (slot === 0 ? OTHER : QUESTIONS[slot]));
  const reports = {
    grades: [...grades, edited(gradesReport(shares), 1, again)[1]],
    responses: [responses[0], edited(second, 1, again)[1], ...responses.slice(1)],
  };
  expect(takersOf(readReports(reports, { attempts: 'last' }), OTHER.text)[0]).toContain('s01: 0');
  expect(takersOf(readReports(reports), QUESTIONS[0].text)[0]).toContain('s01: 1');
});

test('an attempt that the responses report lacks loses only its random slots', () => {
  const exam = readReports({ grades, responses: responses.slice(0, -1) });
  expect(sharesOf(exam, 's05')).toEqual(SHARES.s05.slice(1));
  expect(noteOn(exam, 'that responses.csv lacks')).toContain('row 6');
  expect(noteOn(exam, 'are unknown')).toContain('s05: Q1');
});

test.each([
  ['Pick: a: 1; b; c', 'Pick: c; a: 1; b', true],
  ['Match {x; y} -> {1; 2}', 'Match {y; x} -> {2; 1}', true],
  ['A [[1]] day; [[1]] -> {wet / dry}', 'A [[1]] day; [[1]] -> {dry / wet}', true],
  ['Is 2 > 3?: yes; no', 'Is 3 > 2?: yes; no', false],
  ['Find \\frac{8 / 4}{2}', 'Find \\frac{4 / 8}{2}', false],
  ['Pick: a; b', 'Pick: a; c', false],
])('"%s" and "%s" are one question: %s', (one, other, same) => {
  expect(withoutOrder(one) === withoutOrder(other)).toBe(same);
});
