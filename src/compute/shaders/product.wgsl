// left · right, a tile of 16 by 16 to a workgroup. Strides stand in for transposes.
const LANES = 256u;
const SIDE = 16u;
/** Terms fetched between barriers. */
const RUN = 64u;
const ADD = 1u;
const BIAS_RELU = 2u;
const WHERE_ACTIVE = 3u;

var<workgroup> lefts: array<array<vec4f, RUN / 4 + 1>, SIDE>;
var<workgroup> rights: array<array<vec4f, RUN / 4 + 1>, SIDE>;

fn run(given: Arguments, group: u32, lane: u32) {
  let out = nextMatrix(given);
  let left = nextMatrix(given);
  let right = nextMatrix(given);
  let rows = next(given);
  let columns = next(given);
  let terms = next(given);
  let ending = next(given);
  let operand = nextMatrix(given);
  let across = (columns + SIDE - 1) / SIDE;
  let y = lane / SIDE;
  let x = lane % SIDE;
  let row = (group / across) * SIDE + y;
  let column = (group % across) * SIDE + x;
  var sums = vec4f();
  for (var first = 0u; first < terms; first += RUN) {
    lefts[y][x] = four(at(left, min(row, rows - 1), 0), left.columnStride, first + 4 * x, terms);
    rights[x][y] = four(at(right, 0, min(column, columns - 1)), right.rowStride, first + 4 * y, terms);
    workgroupBarrier();
    for (var term = 0u; term < RUN / 4; term++) { sums += lefts[y][term] * rights[x][term]; }
    workgroupBarrier();
  }
  if (row >= rows || column >= columns) { return; }
  let sum = dot(sums, vec4f(1));
  let other = load(at(operand, row, column));
  var value = sum;
  switch (ending) {
    case ADD: { value = other + sum; }
    case BIAS_RELU: { value = max(0, other + sum); }
    case WHERE_ACTIVE: { value = whereActive(sum, other); }
    default: {}
  }
  store(at(out, row, column), value);
}

/** Four terms from `first`, and zeros past the end. */
fn four(start: u32, stride: u32, first: u32, terms: u32) -> vec4f {
  let term = first + vec4u(0, 1, 2, 3);
  let places = start + min(term, vec4u(terms - 1)) * stride;
  return select(vec4f(), vec4f(load(places.x), load(places.y), load(places.z), load(places.w)), term < vec4u(terms));
}
