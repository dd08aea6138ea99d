import { expect, test } from 'vitest';
import { personsCsv } from '../../src/report/csv';
import { toJson } from '../../src/report/json';
import { parseCsv } from '../support/files';

const FIGURES = { ability: -1.23456789, speed: NaN, answered: 3, shareCorrect: 1 / 3, marks: 1 };
const csvOf = (ids) =>
  personsCsv({
    personFields: ['ability'],
    persons: {
      id: ids,
      ...Object.fromEntries(Object.entries(FIGURES).map(([name, value]) => [name, ids.map(() => value)])),
    },
  });

test('numbers are plain, and a missing one is empty', () => {
  expect(csvOf(['007'])).toBe('person,ability,speed,answered,share_correct,marks\n007,-1.23457,,3,0.333333,1\n');
});

test('ids stay as they were, unless a spreadsheet would run them', () => {
  const plain = ['Li, "A"', '山田', '-5', 'a=b'];
  const formulas = ['=1+1', '+A1', '-2+3', '@SUM(A1)', '=A1\nB', ' =1', '＝1', '\t1'];
  expect(parseCsv(csvOf([...plain, ...formulas])).map(({ person }) => person)).toEqual([
    ...plain,
    ...formulas.map((id) => `'${id}`),
  ]);
  expect(csvOf(['a;=1'])).toContain('\n"a;=1",');
});

test('JSON has snake_case keys, and null for NaN', () => {
  expect(JSON.parse(toJson({ folds: [{ rmseLogSeconds: NaN }] }))).toEqual({ folds: [{ rmse_log_seconds: null }] });
});
