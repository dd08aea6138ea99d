// A row to a workgroup: overwrites its keys with their gradient before the tanh, and writes its term of the context's.
const LANES = 64u;

var<workgroup> parts: array<f32, LANES>;

fn run(given: Arguments, row: u32, lane: u32) {
  let contextTerms = nextMatrix(given);
  let pooledGradient = nextMatrix(given);
  let pooled = nextMatrix(given);
  let weights = next(given);
  let keys = nextMatrix(given);
  let context = nextMatrix(given);
  let inputs = nextMatrix(given);
  let keyWidth = next(given);
  let inputWidth = next(given);
  let segment = inbox[next(given) + row];

  var part = 0.0;
  for (var column = lane; column < inputWidth; column += LANES) {
    part += load(at(pooledGradient, segment, column)) * (load(at(inputs, row, column)) - load(at(pooled, segment, column)));
  }
  parts[lane] = part;
  workgroupBarrier();
  var sum = 0.0;
  for (var other = 0u; other < LANES; other++) { sum += parts[other]; }
  let byScore = load(weights + row) * sum;
  for (var column = lane; column < keyWidth; column += LANES) {
    let key = load(at(keys, row, column));
    store(at(contextTerms, row, column), byScore * key);
    store(at(keys, row, column), byScore * load(at(context, 0, column)) * (1 - key * key));
  }
}
