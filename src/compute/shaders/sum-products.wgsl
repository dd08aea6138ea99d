// For each triple (address, a, b) of a table: adds Σ left[row, a] · right[row, b] to the address.
const LANES = 256u;
const TRIPLES = 16u;
/** The rows are shared among this many lanes. */
const SLICES = LANES / TRIPLES;

var<workgroup> parts: array<f32, LANES>;

fn run(given: Arguments, group: u32, lane: u32) {
  let table = next(given);
  let count = next(given);
  let left = nextMatrix(given);
  let right = nextMatrix(given);
  let rows = next(given);
  let index = group * TRIPLES + lane % TRIPLES;
  let triple = table + 3 * min(index, count - 1);
  let a = memory[triple + 1];
  let b = memory[triple + 2];
  var part = 0.0;
  for (var row = lane / TRIPLES; row < rows; row += SLICES) { part += load(at(left, row, a)) * load(at(right, row, b)); }
  parts[lane] = part;
  workgroupBarrier();
  if (lane < TRIPLES && index < count) {
    var sum = 0.0;
    for (var slice = 0u; slice < SLICES; slice++) { sum += parts[slice * TRIPLES + lane]; }
    add(memory[triple], sum);
  }
}
