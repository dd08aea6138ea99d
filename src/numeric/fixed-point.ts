export interface FixedPoint {
  steps: number;
  converged: boolean;
}

/** An extrapolation is undone when the step after it is this many times the step before. */
const SETBACK = 4;

/**
 * Iterates `map` until it moves no value by `tolerance`, extrapolating along every two steps (SQUAREM).
 * The solution is the point that `map` was last given.
 */
export function findFixedPoint(
  map: (point: Float64Array, step: number) => Float64Array,
  start: Float64Array,
  { tolerance, mostSteps }: { tolerance: number; mostSteps: number },
): FixedPoint {
  const last: FixedPoint = { steps: 0, converged: false };
  const step = (point: Float64Array): Float64Array => {
    if (last.converged) return point;
    const next = map(point, last.steps + 1);
    const converged = next.every((value, index) => Math.abs(value - point[index]) < tolerance);
    Object.assign(last, { steps: last.steps + 1, converged });
    return next;
  };
  for (let point = start, reach = 2; ;) {
    const first = step(point);
    const second = step(first);
    if (last.converged || last.steps >= mostSteps) return last;
    const change = difference(first, point);
    const curve = difference(difference(second, first), change);
    const length = Math.max(1, Math.min(reach, norm(change) / norm(curve)));
    const leap = point.map((value, index) => value + 2 * length * change[index] + length ** 2 * curve[index]);
    const landed = step(leap);
    const sound = norm(difference(landed, leap)) < SETBACK * norm(change);
    point = sound ? landed : second;
    reach = sound ? Math.max(reach, 3 * length) : Math.max(1, length / 4);
  }
}

function difference(left: Float64Array, right: Float64Array): Float64Array {
  return left.map((value, index) => value - right[index]);
}

function norm(values: Float64Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
}
