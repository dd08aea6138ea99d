// A row of `gates` holds one vector per expert, with a lane for each of the four towers.
// A row of `experts` holds 16 floats per expert, and a row of `mixed` 16 per tower.
import { dot16, exp, laneSums, multiplyAdd, whereActive } from './lanes';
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
