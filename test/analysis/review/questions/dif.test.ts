import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fitBasis } from '../../../../src/analysis/review/basis';
import { mantelHaenszel } from '../../../../src/analysis/review/questions/mantel-haenszel';
import { reviewQuestions } from '../../../../src/analysis/review/questions/questions';
import { referenceExam } from '../../../support/classical';
import { worstError } from '../../../support/compare';
import { readCsv } from '../../../support/files';
import { choices, manyExams, questionsOf, shareOf } from '../../../support/questions';

const flagged = ({ dif }) => dif.some((own) => own.flagged);
const grouped = (dataset, groupOf) => ({ ...dataset, roster: { groups: dataset.persons.map((_, at) => groupOf(at)) } });

test('each group against the largest is R’s mantelhaen.test', () => {
  const questions = questionsOf(grouped(referenceExam('responses').dataset, (person) => 'aabc'[person % 4]));
  const ours = questions.flatMap(({ dif }) => dif);
  const theirs = readCsv(join(import.meta.dirname, '../../../models/reference/groups-mantel-haenszel.csv'));
  for (const [field, column] of Object.entries({
    delta: 'delta',
    deltaError: 'delta_se',
    chiSquared: 'chi_squared',
    chance: 'p',
  }))
    expect(
      worstError(
        ours.map((own) => own[field]),
        theirs.map((row) => row[column]),
      ),
      field,
    ).toBeLessThan(1e-5);
  // The groups were dealt at random, so the few that reach class B do so by chance.
  expect(ours.some(({ etsClass }) => etsClass === 'B')).toBe(true);
  expect(questions.filter(flagged)).toEqual([]);
});

test.each([
  // Δ = −2.35 ln 1.5 is significant but small; −2.35 ln (7/3) = −1.99 has the error 2.35 √(Σ 1/count).
  [5000, 0.6, 'A'],
  [20, 0.7, 'A'],
  [100, 0.7, 'B'],
  [500, 0.7, 'C'],
  [5000, 0.63, 'B'],
])('with %i in each group, %d right against a half is class %s', (count, share, etsClass) => {
  const tally = (right) => ({ counts: [count], sums: [right * count], squares: [right * count] });
  const delta = expect.closeTo(-2.35 * Math.log(share / (1 - share)), 9);
  expect(mantelHaenszel(tally(share), tally(0.5))).toMatchObject({
    etsClass,
    delta,
    gap: expect.closeTo(0.5 - share, 9),
  });
});

test.each([{}, { missing: 0.3 }])('a planted difference is found, and leads to a check: %o', (design) => {
  const questions = questionsOf(choices({ persons: 2400, groupGap: 1, planted: ['dif'], ...design }));
  expect(questions.filter(flagged)).toMatchObject([
    { item: 0, advice: 'check', dif: [{ group: 'second', etsClass: 'C' }] },
  ]);
  expect(questions[0].dif[0].delta).toBeCloseTo(-2.35, -0.2);
});

test.each([{ items: 10 }, { guessing: 0.25 }, { missing: 0.3 }])(
  'a less able group is no cause for a flag: %o',
  (design) => {
    expect(shareOf(manyExams(6, { persons: 900, groupGap: 1, ...design }).flat(), flagged)).toBeLessThan(0.02);
  },
);

test('small groups and persons without one are not compared', () => {
  const groupOf = (person) => (person < 19 ? 'few' : person < 80 ? '' : person < 100 ? '__proto__' : 'most');
  const { groups, questions } = reviewQuestions(fitBasis(grouped(choices({ persons: 150 }), groupOf)));
  expect(groups.map(Object.values)).toEqual([
    ['most', 50],
    ['__proto__', 20],
    ['few', 19],
  ]);
  expect(new Set(questions.flatMap(({ dif }) => dif.map(({ group }) => group)))).toEqual(new Set(['__proto__']));
});
