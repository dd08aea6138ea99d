import katex from 'katex';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampleResponses } from '../scripts/sample-responses';
import { findFormulas } from '../src/text/formulas';
import { readCsv, SAMPLE } from './support/files';

test('the sample’s responses are what the simulator gives', () => {
  expect(readFileSync(SAMPLE.responses, 'utf8')).toBe(sampleResponses(readFileSync(SAMPLE.items)));
});

test('each sample question has four different options, its answer among them, and valid LaTeX', () => {
  const items = readCsv(SAMPLE.items);
  expect(items).toHaveLength(60);
  for (const { text, options, answer } of items) {
    expect(new Set(JSON.parse(options)).size).toBe(4);
    expect(JSON.parse(options)).toContain(answer);
    for (const { latex } of [text, ...JSON.parse(options)].flatMap(findFormulas))
      expect(() => katex.renderToString(latex)).not.toThrow();
  }
});
