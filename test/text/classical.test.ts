import { expect, test } from 'vitest';
import { classicalFeatures, scaleOverItems } from '../../src/text/classical';
import { CLASSICAL_FEATURES } from '../../src/text/features';
import { plainText } from '../../src/text/plain-text';

test('the features of a sentence that can be counted by eye', () => {
  // Nine words of ten syllables.
  expect(classicalFeatures('She puts the red apples in a small box.', 1, 0.25)).toEqual({
    sentences: 1,
    words: 9,
    nouns: 2 / 9,
    pronouns: 1 / 9,
    verbs: 1 / 9,
    adjectives: 2 / 9,
    symbols: 0,
    unknownTokens: 0.25,
    readingEase: expect.closeTo(206.835 - 1.015 * 9 - (84.6 * 10) / 9, 9),
  });
});

test('the tagger reads context', () => {
  expect(classicalFeatures('They will book it.', 1, 0).nouns).toBe(0);
  expect(classicalFeatures('They read the book.', 1, 0).nouns).toBe(1 / 4);
});

test('digits and symbols are counted, but not layout or hyphens; a formula is one word', () => {
  // \frac, 1, 2, +, ^, 3, =, \pi
  expect(classicalFeatures(plainText('Solve $\\left(\\frac{1}{2}\\right) + x^3 = \\pi$'), 1, 0)).toMatchObject({
    symbols: 8,
    words: 2,
  });
  expect(classicalFeatures('A well-known sum: 12 - 3', 1, 0).symbols).toBe(4);
  expect(classicalFeatures('A well–known sum: 12 – 3', 1, 0).symbols).toBe(4);
});

test('Japanese has words without spaces', () => {
  const features = classicalFeatures('三角形の面積を求めよ。', 1, 0);
  expect(features.words).toBeGreaterThanOrEqual(5);
  expect(Object.values(features).every(Number.isFinite)).toBe(true);
});

test('scaling maps the items onto 0 to 1, and a constant to 0', () => {
  const scaled = scaleOverItems(
    ['One.', 'One two.', 'One two three four five.'].map((text) => classicalFeatures(text, 1, 0)),
  );
  const column = (name) => scaled.map((item) => item[CLASSICAL_FEATURES.indexOf(name)]);
  expect(column('words')).toEqual([0, 0.25, 1]);
  expect(column('sentences')).toEqual([0, 0, 0]);
});
