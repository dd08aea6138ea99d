import { expect, test } from 'vitest';
import { classicReport, newReport } from './canvas-reports';
import { chosenOption, QUESTIONS, readReports, RIGHT_OR_WRONG } from './class';
import { rawData } from './kahoot-reports';
import { gradesReport, responsesReport } from './moodle-reports';

test.each([
  ['Kahoot', { report: rawData() }],
  ['Canvas Classic Quizzes', { report: classicReport() }],
  ['Canvas New Quizzes', { report: newReport() }],
  ['Moodle responses', { report: responsesReport() }],
  ['Moodle grades and responses', { grades: gradesReport(), report: responsesReport() }],
])('%s: the options chosen, the keys and the unanswered questions are kept', (_, reports) => {
  const { rows, dataset } = readReports(reports);
  const { labels, keys, ofResponse } = dataset.chosen;
  expect(labels.map((own, item) => own[keys[item]])).toEqual(QUESTIONS.map(({ answer }) => answer));
  rows.forEach(([person], row) => {
    const item = dataset.responses.item[row];
    const share = RIGHT_OR_WRONG[person][item];
    expect(labels[item][ofResponse[row]]).toBe(share === null ? undefined : chosenOption(QUESTIONS[item], share));
  });
  expect([[...dataset.unanswered.skipped.item], [...dataset.unanswered.notReached.item]]).toEqual([
    [1, 1],
    [2, 3],
  ]);
});
