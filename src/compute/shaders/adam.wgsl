const LANES = 256u;

fn run(given: Arguments, group: u32, lane: u32) {
  let weights = next(given);
  let count = next(given);
  let index = group * LANES + lane;
  if (index < count) { adamStep(weights + index, nextAdam(given), 1); }
}
