// Finds each person's likeliest partners from short signatures, so that few pairs need a test.
import { ascendingOrder, range } from '../../../numeric/arrays';
import type { Random } from '../../../numeric/random';

/** Of the signature of the answers, and of the times. */
export const BITS = 256;
const WORDS = BITS / 32;
/** Up to this many persons, comparing all signatures is the quicker way. */
const MOST_FOR_ALL_PAIRS = 2500;
/** Otherwise they are sorted by a few bits, again and again, and each meets its next neighbours. */
const SORTING = { rounds: 96, bits: 20, neighbours: 4 };

/** Of the persons, those whose nearest partner is nearest. The rest are far from any level of significance. */
const KEPT = { share: 0.25, least: 200 };

/** For each person the answers' words and then the times'. Persons differ in few bits where their residuals are alike. */
export class Signatures {
  private readonly words: Int32Array;
  /** Those who have the part. */
  private readonly present: Uint8Array;

  constructor(private readonly count: number) {
    this.words = new Int32Array(2 * WORDS * count);
    this.present = new Uint8Array(2 * count);
  }

  /** `sketch` holds `BITS` sums of residuals, and is used up. A Hadamard transform spreads each over all the bits. */
  set(person: number, part: 0 | 1, sketch: Float64Array): void {
    if (sketch.every((value) => value === 0)) return;
    for (let half = 1; half < BITS; half *= 2)
      for (let at = 0; at < BITS; at = (at + half + 1) & ~half) {
        const [left, right] = [sketch[at], sketch[at + half]];
        sketch[at] = left + right;
        sketch[at + half] = left - right;
      }
    const first = WORDS * (2 * person + part);
    for (let bit = 0; bit < BITS; bit++) if (sketch[bit] > 0) this.words[first + (bit >> 5)] |= 1 << bit;
    this.present[2 * person + part] = 1;
  }

  /** Persons with their nearest by answers, by times and by both. A pair comes once, with its lower member first. */
  nearestPairs(random: Random): [number, number][] {
    const { count } = this;
    const [partners, distances] = [new Int32Array(3 * count).fill(-1), new Int32Array(3 * count).fill(2 * BITS)];
    const offer = (at: number, partner: number, distance: number): void => {
      if (distance >= distances[at]) return;
      distances[at] = distance;
      partners[at] = partner;
    };
    const meet = (order: Int32Array, neighbours: number): void => {
      for (let place = 0; place < count; place++)
        for (let next = Math.min(count - 1, place + neighbours); next > place; next--) {
          const one = order[place],
            other = order[next];
          const answers = this.distance(2 * one, 2 * other),
            times = this.distance(2 * one + 1, 2 * other + 1);
          for (let kind = 0; kind < 3; kind++) {
            const distance = kind === 0 ? answers : kind === 1 ? times : answers + times;
            offer(3 * one + kind, other, distance);
            offer(3 * other + kind, one, distance);
          }
        }
    };
    if (count <= MOST_FOR_ALL_PAIRS) meet(range(count), count);
    else for (let round = 0; round < SORTING.rounds; round++) meet(this.sorted(round, random), SORTING.neighbours);
    const codes = new Set<number>();
    for (let kind = 0; kind < 3; kind++) {
      const nearestFirst = ascendingOrder(Float32Array.from(range(count), (person) => distances[3 * person + kind]));
      for (const person of nearestFirst.subarray(0, Math.max(KEPT.least, KEPT.share * count))) {
        const partner = partners[3 * person + kind];
        if (partner >= 0) codes.add(count * Math.min(person, partner) + Math.max(person, partner));
      }
    }
    return Array.from(codes, (code) => [Math.floor(code / count), code % count]);
  }

  /** By bits of the answers, of the times, or of both, in turn. */
  private sorted(round: number, random: Random): Int32Array {
    const timed = this.present.some((present, at) => present && at % 2);
    const [first, choice] = timed && round % 3 === 2 ? [0, 2 * BITS] : [timed ? BITS * (round % 3) : 0, BITS];
    const bits = Int32Array.from({ length: SORTING.bits }, () => first + random.below(choice));
    const keys = new Float32Array(this.count);
    for (let person = 0; person < this.count; person++) {
      let key = 0;
      for (let at = 0; at < bits.length; at++)
        key = 2 * key + ((this.words[2 * WORDS * person + (bits[at] >> 5)] >>> bits[at]) & 1);
      keys[person] = key;
    }
    return ascendingOrder(keys);
  }

  /** Half the bits, as for strangers, when either lacks the part. */
  private distance(one: number, other: number): number {
    if (!this.present[one] || !this.present[other]) return BITS / 2;
    let differing = 0;
    for (let at = 0; at < WORDS; at++) {
      let bits = this.words[WORDS * one + at] ^ this.words[WORDS * other + at];
      bits -= (bits >>> 1) & 0x55555555;
      bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
      differing += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return differing;
  }
}
