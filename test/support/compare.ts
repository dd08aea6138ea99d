/** The largest absolute difference. It is NaN, and so fails every bound, for a NaN, unequal lengths or nothing. */
export function worstError(actual, expected) {
  if (actual.length !== expected.length || actual.length === 0) return NaN;
  return Array.from(actual).reduce((worst, value, index) => Math.max(worst, Math.abs(value - expected[index])), 0);
}

export const largest = (values) => Array.from(values).reduce((most, value) => Math.max(most, Math.abs(value)), 0);

export const sum = (values) => Array.from(values).reduce((total, value) => total + value, 0);

export function correlation(xs, ys) {
  const centred = (values) => Array.from(values, (value) => value - sum(values) / values.length);
  const [x, y] = [centred(xs), centred(ys)];
  const dot = (a, b) => sum(a.map((value, index) => value * b[index]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** The largest relative difference. */
export const worstRatio = (actual, expected) =>
  worstError(
    Array.from(actual, (value, index) => value / expected[index]),
    Array.from(expected, () => 1),
  );
