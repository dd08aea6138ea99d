import { describe, expect, test } from 'vitest';
import { applyDecisions } from '../../../src/analysis/review/decisions';
import { gradesOf, rescoringOf } from '../../../src/analysis/review/students/grades';
import { datasetOf, readText } from '../../support/read';

const GRID = 'id,Q1,Q2,Q3,Q4\nKey,A,B,C,D\nann,A,B,C,A\nbob,A,C,A,D\ncy,A,-,-,-\ndee,B,-,C,D\neve,-,-,-,-';
const exam = (choices = {}) => readText({ 'exam.csv': GRID }, choices).dataset;
const decide = (dataset, ...decisions) => applyDecisions(dataset, new Map(decisions));
const rekey = (id, ...answers) => [id, { kind: 'rekey', answers }];
const drop = (id) => [id, { kind: 'drop' }];
const marks = (dataset) => [...gradesOf(dataset, null).marks];

describe('decisions', () => {
  test('rekey to one option or several, and leave the original whole', () => {
    const original = exam();
    const rekeyed = decide(original, rekey('Q2', 'C'));
    expect(marks(rekeyed)).toEqual([2, 3, 1, 2, NaN]);
    expect([rekeyed.items[1].answer, rekeyed.chosen.keys[1]]).toEqual(['C', 1]);
    expect(marks(decide(original, rekey('Q2', 'C', 'B'), rekey('Q4', 'A')))).toEqual([4, 2, 1, 1, NaN]);
    expect(original).toEqual(exam());
  });

  test('keep partial credit only while the old key stands', () => {
    const dataset = datasetOf('person,item,correct,response\na,Q,1,A\nb,Q,0.5,B\nc,Q,0,C');
    expect(marks(decide(dataset, rekey('Q', 'A', 'C')))).toEqual([1, 0.5, 1]);
    expect(marks(decide(dataset, rekey('Q', 'C')))).toEqual([0, 0, 1]);
  });

  test('drop an item from the responses, the options and the skips alike', () => {
    const dropped = decide(exam(), drop('Q2'), drop('Q3'));
    expect(dropped.items).toHaveLength(4);
    expect([...dropped.responses.item]).toEqual([0, 3, 0, 3, 0, 0, 3]);
    expect([...dropped.chosen.ofResponse]).toEqual([0, 0, 0, 1, 0, 1, 1]);
    expect([...gradesOf(dropped, null).available]).toEqual([2, 2, 2, 2, 0]);
  });

  test('name what is wrong with them', () => {
    expect(() => decide(exam(), drop('Q9'))).toThrow('The exam has no question "Q9".');
    expect(() => decide(exam(), rekey('Q2', 'E'))).toThrow('"E" is not among its options, which are "B", "C".');
    expect(() => decide(exam(), rekey('Q2'))).toThrow('no answer was named');
    expect(() => decide(datasetOf('person,item,correct\na,Q,1'), rekey('Q', 'A'))).toThrow('which options were chosen');
  });
});

describe('grades', () => {
  test.each([{}, { skipped: 'missing' }, { notReached: 'wrong' }])('count unanswered items once: %o', (choices) => {
    const { share, results } = gradesOf(exam(choices), 0.5);
    expect([...share]).toEqual([0.75, 0.5, 0.25, 0.5, NaN]);
    expect(results).toEqual(['pass', 'pass', 'fail', 'pass', null]);
  });

  test('pass at exactly the pass mark, and not one mark under it', () => {
    const ids = Array.from({ length: 100 }, (_, item) => `Q${item}`);
    const rows = Array.from({ length: 101 }, (_, right) => [
      `s${right}`,
      ...ids.map((_, item) => Number(item < right)),
    ]);
    const dataset = datasetOf([['id', ...ids], ...rows].join('\n'));
    for (const points of [1, 0.1, 1 / 3]) {
      for (const item of dataset.items) item.points = points;
      for (let percent = 1; percent <= 100; percent++)
        expect(gradesOf(dataset, percent / 100).results.indexOf('pass')).toBe(percent);
    }
  });

  test('are out of each person’s own questions where tests differ', () => {
    const { available, results } = gradesOf(datasetOf('id,Q1 /2,Q2 /3,Q3 /5\ns1,2,1,\ns2,,3,1\ns3,2,,'), 0.6);
    expect([[...available], results]).toEqual([
      [5, 8, 2],
      ['pass', 'fail', 'pass'],
    ]);
  });

  test('hold back a pass that rests on gaps in a common test', () => {
    const dataset = datasetOf('id,Q1,Q2,Q3\ns1,1,1,0\ns2,0,0,1\ns3,1,1,1\ns4,1,,\ns5,1,1,');
    expect(gradesOf(dataset, 0.6).results).toEqual(['pass', 'fail', 'pass', 'incomplete', 'pass']);
  });

  test('fail nobody whom an unmarked essay could still carry', () => {
    const dataset = datasetOf('id,Q1 /5,Essay /5\ns1,5,5\ns2,1,2\ns3,3,3\ns4,1,\ns5,0.5,');
    expect(gradesOf(dataset, 0.6).results).toEqual(['pass', 'fail', 'pass', 'incomplete', 'fail']);
  });

  test('show who crosses the pass mark, in each direction', () => {
    const { raised, lowered, nowPass, noLongerPass } = rescoringOf(exam(), decide(exam(), rekey('Q2', 'C')), 0.75);
    expect([raised, lowered, noLongerPass.map(({ id }) => id)]).toEqual([1, 1, ['ann']]);
    expect(nowPass).toEqual([
      {
        id: 'bob',
        before: { marks: 2, available: 4, share: 0.5, result: 'fail' },
        after: { marks: 3, available: 4, share: 0.75, result: 'pass' },
      },
    ]);
  });
});
