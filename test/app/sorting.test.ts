import { expect, test } from 'vitest';
import { sortRows } from '../../src/app/widgets/sorting';

const itself = { value: (row) => row };

test('ids sort as people count, and missing numbers go last either way', () => {
  expect(sortRows(['Q10', 'Q2', 'Q1'], itself, 1)).toEqual(['Q1', 'Q2', 'Q10']);
  expect(sortRows([2, NaN, -1, 10], itself, 1)).toEqual([-1, 2, 10, NaN]);
  expect(sortRows([2, NaN, -1, 10], itself, -1)).toEqual([10, 2, -1, NaN]);
});
