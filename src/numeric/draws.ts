// Summaries of Markov chains, in memory that does not depend on their length.

/** A chain is cut into this many batches, so its length must be a multiple of it. */
export const BATCHES = 20;
const BINS = 64;
/** Bins are even in z / (SOFTNESS + |z|): narrow near the centre, and covering every value. */
const SOFTNESS = 3;

/** One chain's draws of many values. Sums are of z = (draw − centre) / scale. */
export interface Draws {
  centre: Float64Array;
  scale: Float64Array;
  length: number;
  seen: number;
  /** For each half of the chain. */
  sums: [Float64Array, Float64Array];
  squares: [Float64Array, Float64Array];
  batchSums: Float64Array;
  squaredBatchMeans: Float64Array;
  histograms: Uint32Array;
}

export interface Posterior {
  mean: Float64Array;
  spread: Float64Array;
  /** Split R-hat. */
  rHat: Float64Array;
  /** From the variance of the batch means of all chains. */
  effectiveDraws: Float64Array;
  quantile(share: number): Float64Array;
}

/** `centre` and `scale` need only be rough. A value whose centre is NaN is not followed. */
export function emptyDraws(centre: Float64Array, scale: Float64Array, length: number): Draws {
  const zeros = (): Float64Array => new Float64Array(centre.length);
  return {
    centre,
    scale: scale.map((value) => value || 1),
    length,
    seen: 0,
    sums: [zeros(), zeros()],
    squares: [zeros(), zeros()],
    batchSums: zeros(),
    squaredBatchMeans: zeros(),
    histograms: new Uint32Array(BINS * centre.length),
  };
}

export function addDraw(draws: Draws, values: Float64Array): void {
  const { centre, scale, batchSums, histograms } = draws;
  const half = draws.seen < draws.length / 2 ? 0 : 1;
  const squares = draws.squares[half];
  for (let index = 0; index < values.length; index++) {
    const z = (values[index] - centre[index]) / scale[index];
    batchSums[index] += z;
    squares[index] += z * z;
    histograms[BINS * index + Math.min(BINS - 1, ((BINS / 2) * (1 + z / (SOFTNESS + Math.abs(z)))) | 0)]++;
  }
  const batchSize = draws.length / BATCHES;
  if (++draws.seen % batchSize !== 0) return;
  batchSums.forEach((sum, index) => {
    draws.sums[half][index] += sum;
    draws.squaredBatchMeans[index] += (sum / batchSize) ** 2;
  });
  batchSums.fill(0);
}

/** The chains share their centres, scales and length. */
export function summariseDraws(chains: Draws[]): Posterior {
  const [{ centre, scale, length }] = chains;
  const [halfLength, halves, batches] = [length / 2, 2 * chains.length, BATCHES * chains.length];
  const average = (parts: Float64Array[], count: number, of = (value: number): number => value): Float64Array =>
    centre.map((_, index) => parts.reduce((sum, part) => sum + of(part[index]), 0) / count);
  const halfSums = chains.flatMap(({ sums }) => sums);
  const mean = average(halfSums, halves * halfLength);
  const about = (meanSquares: Float64Array): Float64Array =>
    meanSquares.map((square, index) => square - mean[index] ** 2);
  const total = about(
    average(
      chains.flatMap(({ squares }) => squares),
      halves * halfLength,
    ),
  );
  const ofHalves = about(average(halfSums, halves, (sum) => (sum / halfLength) ** 2));
  const ofBatches = about(
    average(
      chains.map(({ squaredBatchMeans }) => squaredBatchMeans),
      batches,
    ),
  );
  return {
    mean: mean.map((z, index) => centre[index] + scale[index] * z),
    spread: total.map((variance, index) => scale[index] * Math.sqrt(variance)),
    rHat: total.map((variance, index) => {
      const within = variance - ofHalves[index];
      const between = (ofHalves[index] * halves) / (halves - 1);
      return Math.sqrt(((within + between) / within) * (1 - 1 / halfLength));
    }),
    effectiveDraws: total.map((variance, index) =>
      Math.min(chains.length * length, ((batches - 1) * variance) / ofBatches[index]),
    ),
    quantile: (share) => centre.map((middle, index) => middle + scale[index] * quantileOf(chains, index, share)),
  };
}

function quantileOf(chains: Draws[], index: number, share: number): number {
  let left = share * chains.length * chains[0].length;
  for (let bin = 0; ; bin++) {
    const count = chains.reduce((sum, { histograms }) => sum + histograms[BINS * index + bin], 0);
    if (left <= count || bin === BINS - 1) {
      const position = (bin + left / count) / (BINS / 2) - 1;
      return (SOFTNESS * position) / (1 - Math.abs(position));
    }
    left -= count;
  }
}
