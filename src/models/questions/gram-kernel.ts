import type { Kernel } from './kernel';

/** Runs are hashed, which spares a dictionary of millions of strings. The few that collide do no harm. */
const HASH_BITS = 20;

interface Terms {
  ids: Int32Array;
  weights: Float32Array;
}

/** The cosine of TF-IDF vectors over each item's runs of `shortest` to `longest` symbols. */
export function gramKernel(sequences: number[][], shortest: number, longest: number): Kernel {
  const { vectors, termCount } = weighTerms(sequences, shortest, longest);
  return {
    own: () => 1,
    addTo(out, rows, columns, weight) {
      const { starts, places, weights } = indexByTerm(vectors, termCount, columns);
      const sums = new Float64Array(columns.length);
      for (let row = 0; row < rows.length; row++) {
        const { ids, weights: own } = vectors[rows[row]];
        const count = rows === columns ? row + 1 : columns.length;
        for (let term = 0; term < ids.length; term++) {
          const factor = own[term];
          for (let at = starts[ids[term]], end = starts[ids[term] + 1]; at < end && places[at] < count; at++)
            sums[places[at]] += factor * weights[at];
        }
        for (let at = 0; at < count; at++)
          out[row * columns.length + at] += weight * (columns[at] === rows[row] ? 1 : sums[at]);
        sums.fill(0);
      }
    },
  };
}

function weighTerms(sequences: number[][], shortest: number, longest: number): { vectors: Terms[]; termCount: number } {
  const counts = new Int32Array(1 << HASH_BITS);
  const holders = new Int32Array(1 << HASH_BITS);
  const counted = sequences.map((symbols) => {
    const hashes: number[] = [];
    for (let first = 0; first < symbols.length; first++) {
      let hash = 1;
      for (let length = 1; length <= longest && first + length <= symbols.length; length++) {
        hash = Math.imul((hash ^ (hash >>> 15)) + symbols[first + length - 1], 0x9e3779b1);
        const bucket = hash >>> (32 - HASH_BITS);
        if (length >= shortest && counts[bucket]++ === 0) hashes.push(bucket);
      }
    }
    const frequencies = new Float32Array(hashes.length);
    hashes.forEach((hash, at) => {
      frequencies[at] = 1 + Math.log(counts[hash]);
      counts[hash] = 0;
      holders[hash]++;
    });
    return { hashes, frequencies };
  });

  const rarity = Array.from({ length: sequences.length + 1 }, (_, held) => {
    return 1 + Math.log((1 + sequences.length) / (1 + held));
  });
  const idOf = counts;
  let termCount = 1;
  const vectors = counted.map(({ hashes, frequencies }) => {
    const [ids, weights]: number[][] = [[], []];
    let squares = 0;
    hashes.forEach((hash, at) => {
      const weight = frequencies[at] * rarity[holders[hash]];
      squares += weight ** 2;
      // A run that one item holds adds to its length, and to no product.
      if (holders[hash] === 1) return;
      ids.push((idOf[hash] ||= termCount++));
      weights.push(weight);
    });
    const length = Math.sqrt(squares);
    return { ids: new Int32Array(ids), weights: new Float32Array(weights.map((weight) => weight / length)) };
  });
  return { vectors, termCount };
}

/** For each term, the ascending places in `items` that hold it, and its weight there. */
function indexByTerm(
  vectors: Terms[],
  termCount: number,
  items: Int32Array,
): { starts: Int32Array; places: Int32Array; weights: Float32Array } {
  const starts = new Int32Array(termCount + 1);
  for (const item of items) {
    const { ids } = vectors[item];
    for (let term = 0; term < ids.length; term++) starts[ids[term]]++;
  }
  for (let id = 0; id < termCount; id++) starts[id + 1] += starts[id];
  const places = new Int32Array(starts[termCount]);
  const weights = new Float32Array(places.length);
  for (let place = items.length - 1; place >= 0; place--) {
    const { ids, weights: own } = vectors[items[place]];
    for (let term = 0; term < ids.length; term++) {
      const at = --starts[ids[term]];
      places[at] = place;
      weights[at] = own[term];
    }
  }
  return { starts, places, weights };
}
