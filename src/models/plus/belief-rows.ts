// The rows that `compute/kernels/beliefs.ts` works on: a vector, and a packed symmetric matrix.

/** A person's vector is a constant 1 and then the factors. An item's is its intercept and then its loadings. */
export const SIZE = 12;
export const ROW = 96;

/** The row and column of each packed entry, and what it is scaled by. */
const ENTRIES = Array.from({ length: SIZE }, (_, row) =>
  Array.from({ length: SIZE - row }, (_, step) => ({ row, column: row + step, scale: step ? Math.SQRT2 : 1 })),
).flat();

export interface Normal {
  mean: Float64Array;
  covariance: Float64Array;
}

export function pack(vector: ArrayLike<number>, matrix: Float64Array): Float32Array {
  const packed = new Float32Array(ROW);
  packed.set(vector);
  ENTRIES.forEach(({ row, column, scale }, at) => (packed[SIZE + at] = scale * matrix[SIZE * row + column]));
  return packed;
}

export function packBelief({ mean, covariance }: Normal): Float32Array {
  return pack(
    mean,
    covariance.map((value, at) => value + mean[Math.floor(at / SIZE)] * mean[at % SIZE]),
  );
}

export function unpackBelief(rows: ArrayLike<number>, index = 0): Normal {
  const first = ROW * index;
  const mean = new Float64Array(SIZE).map((_, at) => rows[first + at]);
  const covariance = new Float64Array(SIZE * SIZE);
  ENTRIES.forEach(({ row, column, scale }, at) => {
    const value = rows[first + SIZE + at] / scale - mean[row] * mean[column];
    covariance[SIZE * row + column] = covariance[SIZE * column + row] = value;
  });
  return { mean, covariance };
}

/** The sum of the listed rows' first `width` floats. */
export function sumRows(rows: Float32Array, listed: Int32Array, width = ROW): Float64Array {
  const sum = new Float64Array(width);
  for (const index of listed) for (let at = 0; at < width; at++) sum[at] += rows[ROW * index + at];
  return sum;
}

/** Moves the listed persons so that their factors average zero. Left to the prior, that takes hundreds of sweeps. */
export function centre(rows: Float32Array, listed: Int32Array): void {
  const shift = sumRows(rows, listed, SIZE).map((sum, at) => at && sum / listed.length);
  for (const index of listed) {
    const first = ROW * index;
    for (let row = 0, at = first + SIZE; row < SIZE; row++) {
      const [old, moved] = [rows[first + row], rows[first + row] - shift[row]];
      rows[at++] += moved * moved - old * old;
      for (let column = row + 1; column < SIZE; column++)
        rows[at++] -= Math.SQRT2 * (shift[row] * rows[first + column] + moved * shift[column]);
      rows[first + row] = moved;
    }
  }
}
