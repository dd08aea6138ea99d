import { expect, test } from 'vitest';
import { sortRows } from '../../src/app/widgets/sorting';
import { Random } from '../../src/numeric/random';

const itself = { value: (row) => row };

test('ids sort as people count, and missing numbers go last either way', async () => {
  expect(await sortRows(['Q10', 'Q2', 'Q1'], itself, 1)).toEqual(['Q1', 'Q2', 'Q10']);
  expect(await sortRows([2, NaN, -1, 10], itself, 1)).toEqual([-1, 2, 10, NaN]);
  expect(await sortRows([2, NaN, -1, 10], itself, -1)).toEqual([10, 2, -1, NaN]);
});

test('many rows come out as one plain sort gives them, with ties in their first order', async () => {
  const random = new Random(1);
  const rows = Array.from({ length: 9001 }, () => ({ number: random.below(3000) }));
  const sorted = await sortRows(rows, { value: ({ number }) => `S${number}` }, -1);
  const expected = rows.toSorted((a, b) => b.number - a.number);
  expect(sorted.map((row, at) => row === expected[at])).toEqual(rows.map(() => true));
});
