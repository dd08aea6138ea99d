import { expect, test } from 'vitest';
import { attendedText } from '../../src/analysis/attended-text';
import { locateTokens } from '../../src/text/token-spans';
import { sum } from '../support/compare';

test.each([
  ['Naïve  Zürich?', ['naive', 'zur', '##ich', '?'], ['Naïve', 'Zür', 'ich', '?']],
  ['Add ☃ to 2', ['add', null, 'to', '2'], ['Add', '☃', 'to', '2']],
  ['関数 ｙ＝３', ['▁', '関数', '▁y', '=', '3'], ['関数', 'ｙ', '＝', '３']],
  ['Take ½ now', ['▁Take', '▁1', '⁄', '2', '▁now'], ['Take', '½', 'now']],
])('attention is laid over the characters of %j', (text, pieces, shaded) => {
  const sentence = { start: 0, end: text.length };
  const attention = { sentences: [1], tokens: pieces.map(() => 1 / pieces.length) };
  const [{ runs }] = attendedText(text, [{ ...sentence, tokens: locateTokens(text, sentence, pieces) }], attention);
  expect(runs.map((run) => run.text).join('')).toBe(text);
  expect(runs.filter((run) => run.share !== null).map((run) => run.text)).toEqual(shaded);
  expect(sum(runs.map((run) => run.share))).toBeCloseTo(1, 12);
});
