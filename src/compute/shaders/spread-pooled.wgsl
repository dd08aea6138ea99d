// A row to a workgroup: the part of its gradient that comes through its segment's weighted sum.
const LANES = 64u;

fn run(given: Arguments, row: u32, lane: u32) {
  let inputGradient = nextMatrix(given);
  let pooledGradient = nextMatrix(given);
  let weight = load(next(given) + row);
  let width = next(given);
  let segment = inbox[next(given) + row];
  for (var column = lane; column < width; column += LANES) {
    store(at(inputGradient, row, column), weight * load(at(pooledGradient, segment, column)));
  }
}
