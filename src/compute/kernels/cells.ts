// Sums over the observed cells of each person, or of each item.
import { addTo, exp, laneSum, laneSums, multiplyAdd, relu } from './lanes';
import { integerAt, Matrix, rowAt, rowBytes } from './matrix';

/** Sums run in chunks, so that rounding stays small and a product of factors up to 2 stays finite. */
const CHUNK_BYTES: usize = 1024;

/** Cells, group after group. A group is padded to whole vectors with cells whose value and partner are zero. */
@unmanaged
export class CellGroups {
  count: i32 = 0;
  starts: usize = 0;
  /** For each cell, the index of its partner: a person's item, or an item's person. */
  partners: usize = 0;
  values: usize = 0;
  /** Two floats (x, y) for each partner. */
  pairs: usize = 0;
}

/** Each group's Σx, Σy and Σ value·x. */
export function sumCells(out: Matrix, cells: CellGroups): void {
  const partners = cells.partners,
    values = cells.values,
    pairs = cells.pairs;
  const zero = f32x4.splat(0);
  for (let group = 0; group < cells.count; group++) {
    let total = zero;
    for (let at = startOf(cells, group), end = startOf(cells, group + 1); at < end;) {
      let sumX = zero,
        sumY = zero,
        sumProducts = zero;
      for (const stop = min(end, at + CHUNK_BYTES); at < stop; at += 16) {
        const low = twoPairs(pairs, partners + at);
        const high = twoPairs(pairs, partners + at + 8);
        const x = f32x4.shuffle(low, high, 0, 2, 4, 6);
        sumX = f32x4.add(sumX, x);
        sumY = f32x4.add(sumY, f32x4.shuffle(low, high, 1, 3, 5, 7));
        sumProducts = multiplyAdd(sumProducts, x, v128.load(values + at));
      }
      total = f32x4.add(total, laneSums(sumX, sumY, sumProducts, zero));
    }
    v128.store(rowAt(out, group), total);
  }
}

/**
 * A row of `moves` is (p, q, p′, q′). Its first float is replaced by the change in the group's Bernoulli
 * log-likelihood when the logits go from p·x + q·y to p′·x + q′·y.
 */
export function logLikelihoodChanges(moves: Matrix, cells: CellGroups): void {
  const partners = cells.partners,
    values = cells.values,
    pairs = cells.pairs;
  const one = f32x4.splat(1);
  for (let group = 0; group < cells.count; group++) {
    const move = rowAt(moves, group);
    let change: f64 = 0;
    for (let at = startOf(cells, group), end = startOf(cells, group + 1); at < end;) {
      // ln(1 + eᶻ) = max(z, 0) + ln(1 + e^−|z|), and the logarithms are taken once, of a product.
      let linear = f32x4.splat(0),
        before = one,
        after = one;
      for (const stop = min(end, at + CHUNK_BYTES); at < stop; at += 16) {
        const low = twoPairs(pairs, partners + at);
        const high = twoPairs(pairs, partners + at + 8);
        const x = f32x4.shuffle(low, high, 0, 2, 4, 6);
        const y = f32x4.shuffle(low, high, 1, 3, 5, 7);
        const old = multiplyAdd(f32x4.mul(x, v128.load32_splat(move)), y, v128.load32_splat(move, 4));
        const next = multiplyAdd(f32x4.mul(x, v128.load32_splat(move, 8)), y, v128.load32_splat(move, 12));
        const gain = multiplyAdd(f32x4.sub(relu(old), relu(next)), v128.load(values + at), f32x4.sub(next, old));
        linear = f32x4.add(linear, gain);
        before = multiplyAdd(before, before, exp(f32x4.neg(f32x4.abs(old))));
        after = multiplyAdd(after, after, exp(f32x4.neg(f32x4.abs(next))));
      }
      change += <f64>laneSum(linear) + Math.log(laneProduct(f32x4.div(before, after)));
    }
    store<f32>(move, <f32>change);
  }
}

/** Each group's sum of its partners' rows of `table`, whose columns come in sixteens. */
export function sumPartnerRows(out: Matrix, table: Matrix, cells: CellGroups): void {
  const partners = cells.partners,
    stride = table.stride;
  for (let group = 0; group < cells.count; group++) {
    const to = rowAt(out, group);
    memory.fill(to, 0, rowBytes(out));
    for (let start = startOf(cells, group), end = startOf(cells, group + 1); start < end; start += CHUNK_BYTES) {
      const stop = partners + min(end, start + CHUNK_BYTES);
      for (let column: usize = 0; column < rowBytes(out); column += 64) {
        const first = table.data + column;
        let a = f32x4.splat(0),
          b = a,
          c = a,
          d = a;
        for (let at = partners + start; at < stop; at += 8) {
          const row = first + load<u32>(at) * stride;
          const next = first + load<u32>(at, 4) * stride;
          a = f32x4.add(a, f32x4.add(v128.load(row), v128.load(next)));
          b = f32x4.add(b, f32x4.add(v128.load(row, 16), v128.load(next, 16)));
          c = f32x4.add(c, f32x4.add(v128.load(row, 32), v128.load(next, 32)));
          d = f32x4.add(d, f32x4.add(v128.load(row, 48), v128.load(next, 48)));
        }
        addTo(to + column, a);
        addTo(to + column + 16, b);
        addTo(to + column + 32, c);
        addTo(to + column + 48, d);
      }
    }
  }
}

// @inline
function startOf(cells: CellGroups, group: i32): usize {
  return (<usize>integerAt(cells.starts, group)) << 2;
}

// @inline
function twoPairs(pairs: usize, partners: usize): v128 {
  const first = v128.load64_zero(pairs + (load<u32>(partners) << 3));
  return v128.load64_lane(pairs + (load<u32>(partners, 4) << 3), first, 1);
}

// @inline
function laneProduct(value: v128): f64 {
  const low = <f64>f32x4.extract_lane(value, 0) * <f64>f32x4.extract_lane(value, 1);
  return low * <f64>f32x4.extract_lane(value, 2) * <f64>f32x4.extract_lane(value, 3);
}
