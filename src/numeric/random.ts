/** A seeded generator (sfc32), whose period is long enough for MCMC. Each `stream` of one seed is a separate sequence. */
export class Random {
  private readonly state: Int32Array;

  constructor(seed: number, stream = 0) {
    const mixed = scramble(scramble(seed) ^ scramble(~stream));
    this.state = Int32Array.of(mixed, scramble(mixed + seed + 1), scramble(mixed + stream + 2), 1);
    for (let round = 0; round < 12; round++) this.uniform();
  }

  /** Uniform on [0, 1). */
  uniform(): number {
    const { state } = this;
    const output = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + output;
    return (output >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Twice a gamma variate, by Marsaglia and Tsang's method. It needs two degrees of freedom or more. */
  chiSquared(freedom: number): number {
    const mode = freedom / 2 - 1 / 3;
    for (;;) {
      const z = this.normal();
      const cube = (1 + z / Math.sqrt(9 * mode)) ** 3;
      if (cube > 0 && Math.log(this.uniform()) < z ** 2 / 2 + mode * (1 - cube + Math.log(cube)))
        return 2 * mode * cube;
    }
  }

  /** Shuffles in place. */
  shuffle(values: Int32Array): Int32Array {
    for (let last = values.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const value = values[last];
      values[last] = values[other];
      values[other] = value;
    }
    return values;
  }
}

/** 32 bits that depend on the text alone. */
export function hashOf(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = scramble(hash + text.charCodeAt(at));
  return hash >>> 0;
}

/** Mixes the 32 bits of a number's whole part. */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
  return value ^ (value >>> 15);
}
