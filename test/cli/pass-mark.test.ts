import { expect, test } from 'vitest';
import { readPassMark } from '../../src/cli/pass-mark';

test.each([
  ['0.6', 32, 0.6],
  ['60', 32, 0.6],
  ['60%', 60, 0.6],
  ['60', 60, 0.6],
  ['60', 100, 0.6],
  ['60', 170, 0.6],
  ['60', NaN, 0.6],
  ['35', 32, 0.35],
  ['20', 32, 0.625],
  ['119', 170, 0.7],
  ['50 marks', 80, 0.625],
  ['0.5marks', 2, 0.25],
  ['100%', 32, 1],
])('%s of %d marks is the share %d', (given, total, share) => {
  expect(readPassMark(given, total)).toBeCloseTo(share, 12);
});

test.each([
  ['50', 60, 'Write 50% or 50marks'],
  ['10', 32, 'could be a percentage or marks'],
  ['1', NaN, 'or 100%'],
  ['33marks', 32, 'the exam has 32 marks'],
  ['20marks', NaN, 'different marks available'],
  ['101%', 200, 'cannot be used'],
  ...['', '0', '-5', 'half', '0,6', '1e2'].map((given) => [given, 32, 'not a number above zero']),
])('"%s" of %d marks is refused', (given, total, message) => {
  expect(() => readPassMark(given, total)).toThrow(message);
});
