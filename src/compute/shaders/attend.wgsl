// A segment to a workgroup: keys = tanh(keys); weights = softmax(keys · context); pooled = Σ weight · input.
const LANES = 256u;

fn run(given: Arguments, segment: u32, lane: u32) {
  let pooled = nextMatrix(given);
  let weights = next(given);
  let keys = nextMatrix(given);
  let context = nextMatrix(given);
  let inputs = nextMatrix(given);
  let keyWidth = next(given);
  let inputWidth = next(given);
  let starts = next(given);
  let first = inbox[starts + segment];
  let end = inbox[starts + segment + 1];

  for (var cell = first * keyWidth + lane; cell < end * keyWidth; cell += LANES) {
    let key = at(keys, cell / keyWidth, cell % keyWidth);
    // Some drivers' tanh overflows.
    store(key, tanh(clamp(load(key), -10, 10)));
  }
  storageBarrier();
  for (var row = first + lane; row < end; row += LANES) {
    var score = 0.0;
    for (var column = 0u; column < keyWidth; column++) {
      score += load(at(keys, row, column)) * load(at(context, 0, column));
    }
    store(weights + row, score);
  }
  storageBarrier();
  var largest = -1e30;
  for (var row = first; row < end; row++) { largest = max(largest, load(weights + row)); }
  var total = 0.0;
  for (var row = first; row < end; row++) { total += exp(load(weights + row) - largest); }
  storageBarrier();
  for (var row = first + lane; row < end; row += LANES) { store(weights + row, exp(load(weights + row) - largest) / total); }
  storageBarrier();
  for (var column = lane; column < inputWidth; column += LANES) {
    var sum = 0.0;
    for (var row = first; row < end; row++) { sum += load(weights + row) * load(at(inputs, row, column)); }
    store(at(pooled, segment, column), sum);
  }
}
