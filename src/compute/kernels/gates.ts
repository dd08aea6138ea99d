// A row of `gates` holds one vector per expert, with a lane for each of the four towers.
// A row of `experts` holds 16 floats per expert, and a row of `mixed` 16 per tower.
import { addTo, dot16, exp, laneSums, multiplyAdd, whereActive } from './lanes';
import { Matrix, rowAt, rowBytes } from './matrix';

/** Turns gate logits into shares, in place, and mixes the experts' outputs by them. */
export function mixExperts(mixed: Matrix, gates: Matrix, experts: Matrix, rows: i32): void {
  const gateBytes = rowBytes(gates);
  for (let row = 0; row < rows; row++) softmax(rowAt(gates, row), gateBytes);
  for (let row = 0; row < rows; row++) {
    const shares = rowAt(gates, row);
    const outputs = rowAt(experts, row);
    const to = rowAt(mixed, row);
    for (let tower: usize = 0; tower < 4; tower++) {
      let a = f32x4.splat(0),
        b = a,
        c = a,
        d = a;
      for (let at: usize = 0; at < gateBytes; at += 16) {
        const share = v128.load32_splat(shares + at + (tower << 2));
        const output = outputs + (at << 2);
        a = multiplyAdd(a, share, v128.load(output));
        b = multiplyAdd(b, share, v128.load(output, 16));
        c = multiplyAdd(c, share, v128.load(output, 32));
        d = multiplyAdd(d, share, v128.load(output, 48));
      }
      v128.store(to + (tower << 6), a);
      v128.store(to + (tower << 6), b, 16);
      v128.store(to + (tower << 6), c, 32);
      v128.store(to + (tower << 6), d, 48);
    }
  }
}

/** The gradients of the gate logits, and of the experts' outputs before their ReLU. */
export function mixExpertsBackward(
  gateGradient: Matrix,
  expertGradient: Matrix,
  mixedGradient: Matrix,
  gates: Matrix,
  experts: Matrix,
  rows: i32,
): void {
  const gateBytes = rowBytes(gates);
  for (let row = 0; row < rows; row++) {
    const shares = rowAt(gates, row);
    const outputs = rowAt(experts, row);
    const from = rowAt(mixedGradient, row);
    const toGates = rowAt(gateGradient, row);
    const toExperts = rowAt(expertGradient, row);
    let expected = f32x4.splat(0);
    for (let at: usize = 0; at < gateBytes; at += 16) {
      const output = outputs + (at << 2);
      const byShare = laneSums(
        dot16(from, output),
        dot16(from + 64, output),
        dot16(from + 128, output),
        dot16(from + 192, output),
      );
      v128.store(toGates + at, byShare);
      expected = multiplyAdd(expected, byShare, v128.load(shares + at));
      const first = v128.load32_splat(shares + at);
      const second = v128.load32_splat(shares + at, 4);
      const third = v128.load32_splat(shares + at, 8);
      const fourth = v128.load32_splat(shares + at, 12);
      for (let unit: usize = 0; unit < 64; unit += 16) {
        let sum = multiplyAdd(f32x4.mul(first, v128.load(from + unit)), second, v128.load(from + unit, 64));
        sum = multiplyAdd(multiplyAdd(sum, third, v128.load(from + unit, 128)), fourth, v128.load(from + unit, 192));
        v128.store(toExperts + (at << 2) + unit, whereActive(sum, v128.load(output + unit)));
      }
    }
    for (let at: usize = 0; at < gateBytes; at += 16) {
      v128.store(toGates + at, f32x4.mul(v128.load(shares + at), f32x4.sub(v128.load(toGates + at), expected)));
    }
  }
}

/**
 * Returns the weighted sum of −½ ln 4s(1 − s) over rows and gates, where s is the share on the second half of the
 * experts, and adds its gradient to that of the gate logits.
 */
export function balanceGates(gateGradient: Matrix, gates: Matrix, weight: f32, rows: i32): f32 {
  const halfBytes = rowBytes(gates) >> 1;
  let total: f64 = 0;
  for (let row = 0; row < rows; row++) {
    const shares = rowAt(gates, row);
    const toGates = rowAt(gateGradient, row);
    const both = f32x4.mul(
      pullToHalf(toGates, shares, halfBytes, weight),
      pullToHalf(toGates + halfBytes, shares + halfBytes, halfBytes, weight),
    );
    // One logarithm serves the four gates. Their product can underflow a float32.
    const product =
      <f64>f32x4.extract_lane(both, 0) *
      f32x4.extract_lane(both, 1) *
      f32x4.extract_lane(both, 2) *
      f32x4.extract_lane(both, 3);
    total -= Math.log(product);
  }
  return <f32>(0.5 * weight * total);
}

/** For one kind of expert, whose shares p sum to s: adds weight · p · (1 − 1/2s) to each gradient, and returns 2s. */
// @inline
function pullToHalf(gradients: usize, shares: usize, bytes: usize, weight: f32): v128 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = f32x4.add(sum, v128.load(shares + at));
  const twice = f32x4.add(sum, sum);
  const pull = f32x4.sub(f32x4.splat(weight), f32x4.div(f32x4.splat(weight), twice));
  for (let at: usize = 0; at < bytes; at += 16) addTo(gradients + at, f32x4.mul(pull, v128.load(shares + at)));
  return twice;
}

// @inline
function softmax(logits: usize, bytes: usize): void {
  const end = logits + bytes;
  let largest = v128.load(logits);
  for (let at = logits + 16; at < end; at += 16) largest = f32x4.pmax(largest, v128.load(at));
  let total = f32x4.splat(0);
  for (let at = logits; at < end; at += 16) {
    const weight = exp(f32x4.sub(v128.load(at), largest));
    v128.store(at, weight);
    total = f32x4.add(total, weight);
  }
  const scale = f32x4.div(f32x4.splat(1), total);
  for (let at = logits; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
}
