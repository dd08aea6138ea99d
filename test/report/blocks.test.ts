import { expect, test } from 'vitest';
import { itemText, table } from '../../src/report/review/blocks';
import { html } from '../../src/report/review/html';

test('a long text keeps its start and the question at its end, with formulas whole', () => {
  const { markup } = itemText(
    `Start ${'and so on '.repeat(500)}$a + b$ ${'more '.repeat(500)}so what is $x + y$?`,
    100,
  );
  expect(markup).toMatch(/>Start and so [^<]*\[…\] [^<]*so what is <span class="katex">/);
  expect(markup.match(/<math/g)).toHaveLength(1);
  expect(markup.length).toBeLessThan(500);
  expect(itemText('Costs $5 or $6, by $\\oops{$').markup).toContain('Costs $5 or $6, by \\oops{');
});

test('a long table is cut, and says so', () => {
  const { markup } = html`${table([3, 0, 1], [{ label: 'N', value: (row) => row }], 2)}`;
  expect(Array.from(markup.matchAll(/<td.*?>(.*?)</g), ([, cell]) => cell)).toEqual(['3', '0']);
  expect(markup).toContain('The first 2 of 3 rows');
});
