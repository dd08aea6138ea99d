import { mean, variance } from '../../numeric/summaries';
import type { Kernel } from './kernel';

/** In standard deviations. An extreme item is not extrapolated to. */
const FURTHEST = 3;

/** Half a linear trend in the standardised measures, and half a smooth bend. `null` stands at the mean. */
export function measureKernel(measures: (ArrayLike<number> | null)[]): Kernel {
  const columns = Array.from({ length: measures.find(Boolean)?.length ?? 0 }, (_, column) =>
    Float64Array.from(measures, (row) => row?.[column] ?? NaN),
  ).filter((values) => variance(values) > 1e-12);
  const width = columns.length;
  const points = new Float32Array(measures.length * width);
  columns.forEach((values, column) => {
    const [centre, deviation] = [mean(values), Math.sqrt(variance(values))];
    values.forEach((value, item) => {
      const score = Math.max(-FURTHEST, Math.min(FURTHEST, (value - centre) / deviation || 0));
      points[item * width + column] = score / Math.sqrt(width);
    });
  });
  const dot = (first: number, second: number): number => {
    let sum = 0;
    for (let a = first * width, b = second * width, end = a + width; a < end; a++, b++) sum += points[a] * points[b];
    return sum;
  };
  const squares = Float64Array.from(measures, (_, item) => dot(item, item));
  return {
    own: (item) => (squares[item] + 1) / 2,
    addTo(out, rows, others, weight) {
      for (let row = 0; row < rows.length; row++) {
        const item = rows[row];
        const count = rows === others ? row + 1 : others.length;
        for (let at = 0; at < count; at++) {
          const product = dot(item, others[at]);
          const bend = Math.exp(product - (squares[item] + squares[others[at]]) / 2);
          out[row * others.length + at] += (weight * (product + bend)) / 2;
        }
      }
    },
  };
}
