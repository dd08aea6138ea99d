import { expect, test } from 'vitest';
import {
  chiSquaredTail,
  falseDiscoveryRates,
  fisherTail,
  normalDeviate,
  normalTail,
  studentTail,
} from '../../src/numeric/distributions';
import { quantiles } from '../../src/numeric/summaries';

test('far tails equal those of R', () => {
  const found = [
    normalTail(9),
    normalDeviate(1e-20),
    chiSquaredTail(150, 29),
    fisherTail(6, 40, 12),
    studentTail(7, 20),
    studentTail(-1, 3),
  ];
  const fromR = [1.128588406e-19, 9.26234009, 2.90047874e-18, 9.418138249e-4, 4.298925405e-7, 0.8044988905];
  fromR.forEach((value, at) => expect(found[at] / value).toBeCloseTo(1, 7));
});

test('false discovery rates equal those of p.adjust, and skip tests that were not made', () => {
  const rates = falseDiscoveryRates(Float64Array.of(0.01, 0.04, NaN, 0.03, 0.5));
  expect([...rates].map((rate) => rate.toFixed(4))).toEqual(['0.0400', '0.0533', 'NaN', '0.0533', '0.5000']);
});

test('quantiles equal those of R, and are missing for no values', () => {
  const found = quantiles(Float64Array.of(5, 1, NaN, 9, 2), [0, 0.3, 0.5, 1]);
  expect(found.map((value) => value.toFixed(6))).toEqual(['1.000000', '1.900000', '3.500000', '9.000000']);
  expect(quantiles(Float64Array.of(NaN), [0, 0.5])).toEqual([NaN, NaN]);
});
