// out = max(floor, kept · out + scale · source). With the right strides it clears, transposes or adds a bias.
const LANES = 256u;

fn run(given: Arguments, group: u32, lane: u32) {
  let out = nextMatrix(given);
  let source = nextMatrix(given);
  let rows = next(given);
  let columns = next(given);
  let kept = nextFloat(given);
  let scale = nextFloat(given);
  let floor = nextFloat(given);
  let row = (group * LANES + lane) / columns;
  let column = (group * LANES + lane) % columns;
  if (row >= rows) { return; }
  let address = at(out, row, column);
  store(address, max(floor, kept * load(address) + scale * load(at(source, row, column))));
}
