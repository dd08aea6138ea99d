import { expect, test } from 'vitest';
import { visit } from '../support/visit';

/** Six students on five questions of their own. The nth has n right, and a quarter of a mark for each of the rest. */
const paper = (name) =>
  Array.from({ length: 30 }, (_, cell) => {
    const [person, item] = [Math.floor(cell / 5), cell % 5];
    return [`${name}${person}`, `${name}-q${item}`, item < person ? 1 : 0.25];
  });

test('the results say that groups cannot be compared, and give each student’s group and marks', async () => {
  const { page, drop, press, results, column } = await visit();
  await drop({ 'exam.csv': ['person,item,correct', ...paper('a'), ...paper('b')].join('\n') });
  await press('Train a model');
  await press('Start training');
  await results();
  await press('Students');
  expect(await page.getByRole('region', { name: 'Cautions' }).innerText()).toMatch(/2 groups.*cannot be compared/);
  expect((await column('Students', 2)).join('')).toBe('111111222222');
  expect((await column('Students', 4)).slice(0, 3)).toEqual(['1.25', '2', '2.75']);
});
