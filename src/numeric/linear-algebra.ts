// Square matrices, row after row in one array.

const sizeOf = (matrix: Float64Array): number => Math.sqrt(matrix.length);

export function diagonal(values: number[]): Float64Array {
  const matrix = new Float64Array(values.length ** 2);
  values.forEach((value, index) => (matrix[index * (values.length + 1)] = value));
  return matrix;
}

/** The lower triangle L with L·Lᵀ = `matrix`. It holds NaN unless the matrix is positive definite. */
export function cholesky(matrix: Float64Array): Float64Array {
  const size = sizeOf(matrix);
  const lower = new Float64Array(matrix.length);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = matrix[row * size + column];
      for (let at = 0; at < column; at++) rest -= lower[row * size + at] * lower[column * size + at];
      lower[row * size + column] = row === column ? Math.sqrt(rest) : rest / lower[column * size + column];
    }
  }
  return lower;
}

/** Of a positive definite matrix, by sweeping each pivot in turn. Any other gives NaN. */
export function inverse(matrix: Float64Array): Float64Array {
  const size = sizeOf(matrix);
  const swept = matrix.slice();
  for (let pivot = 0; pivot < size; pivot++) {
    const first = pivot * size;
    const scale = swept[first + pivot] > 0 ? 1 / swept[first + pivot] : NaN;
    swept[first + pivot] = 1;
    for (let column = 0; column < size; column++) swept[first + column] *= scale;
    for (let row = 0; row < swept.length; row += size) {
      if (row === first) continue;
      const factor = swept[row + pivot];
      swept[row + pivot] = 0;
      for (let column = 0; column < size; column++) swept[row + column] -= factor * swept[first + column];
    }
  }
  return swept;
}

/** left · rightᵀ */
export function timesTransposed(left: Float64Array, right: Float64Array): Float64Array {
  const size = sizeOf(left);
  return left.map((_, index) => {
    const [row, column] = [index - (index % size), (index % size) * size];
    let sum = 0;
    for (let at = 0; at < size; at++) sum += left[row + at] * right[column + at];
    return sum;
  });
}

export function timesVector(matrix: Float64Array, vector: ArrayLike<number>): number[] {
  const size = vector.length;
  const product: number[] = [];
  for (let row = 0; row < size; row++) {
    let sum = 0;
    for (let at = 0; at < size; at++) sum += matrix[row * size + at] * vector[at];
    product.push(sum);
  }
  return product;
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at] * second[at];
  return sum;
}
