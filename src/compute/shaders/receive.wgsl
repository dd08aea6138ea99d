// Copies words from the inbox into memory.
const LANES = 256u;

fn run(given: Arguments, group: u32, lane: u32) {
  let out = next(given);
  let source = next(given);
  let count = next(given);
  let index = group * LANES + lane;
  if (index < count) { memory[out + index] = inbox[source + index]; }
}
