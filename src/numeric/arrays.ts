export type NumberArray = Int32Array | Float32Array | Float64Array;

/** 0, 1, …, count − 1. */
export function range(count: number): Int32Array {
  const values = new Int32Array(count);
  for (let index = 0; index < count; index++) values[index] = index;
  return values;
}

/** The values at `indices`, in that order. */
export function take<Values extends NumberArray>(values: Values, indices: Int32Array): Values {
  const taken = emptyLike(values, indices.length);
  for (let at = 0; at < indices.length; at++) taken[at] = values[indices[at]];
  return taken;
}

/** Splits `indices` by `keys[index]` into `count` groups, keeping their order within each. */
export function groupBy(indices: Int32Array, keys: Int32Array, count: number): Int32Array[] {
  const sizes = new Int32Array(count);
  for (let at = 0; at < indices.length; at++) sizes[keys[indices[at]]]++;
  const groups = Array.from(sizes, (size) => new Int32Array(size));
  sizes.fill(0);
  for (let at = 0; at < indices.length; at++) {
    const key = keys[indices[at]];
    groups[key][sizes[key]++] = indices[at];
  }
  return groups;
}

/** Cuts into `count` consecutive views whose lengths differ by at most one. */
export function split(values: Int32Array, count: number): Int32Array[] {
  const edge = (part: number): number => Math.floor((part * values.length) / count);
  return Array.from({ length: count }, (_, part) => values.subarray(edge(part), edge(part + 1)));
}

/** There must be at least one part. */
export function concatenate<Values extends NumberArray>(parts: Values[]): Values {
  const joined = emptyLike(
    parts[0],
    parts.reduce((length, part) => length + part.length, 0),
  );
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

function emptyLike<Values extends NumberArray>(values: Values, length: number): Values {
  return new (values.constructor as new (length: number) => Values)(length);
}
