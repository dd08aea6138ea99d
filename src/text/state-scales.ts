export interface StateScales {
  means: Float64Array;
  scales: Float64Array;
}

/** These give each dimension mean 0 and variance 1 over all tokens, so that one learning rate suits every encoder. */
export function scalesOf(items: Float32Array[], width: number): StateScales {
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  const tokens = items.reduce((sum, states) => sum + states.length / width, 0) || 1;
  for (const states of items) {
    for (let row = 0; row < states.length; row += width) {
      for (let column = 0; column < width; column++) {
        const value = states[row + column];
        sums[column] += value;
        squares[column] += value * value;
      }
    }
  }
  const means = sums.map((sum) => sum / tokens);
  const scales = squares.map((square, dimension) => 1 / Math.sqrt(square / tokens - means[dimension] ** 2 + 1e-6));
  return { means, scales };
}

export function standardise(items: Float32Array[], { means, scales }: StateScales): void {
  const width = means.length;
  for (const states of items) {
    for (let row = 0; row < states.length; row += width) {
      for (let column = 0; column < width; column++)
        states[row + column] = (states[row + column] - means[column]) * scales[column];
    }
  }
}
