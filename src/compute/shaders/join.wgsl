// Lays parts of memory end to end. Several workgroups share each part.
const LANES = 256u;

fn run(given: Arguments, group: u32, lane: u32) {
  let groupsPerPart = next(given);
  *given += 3 * (group / groupsPerPart);
  let out = next(given);
  let source = next(given);
  let count = next(given);
  for (var index = (group % groupsPerPart) * LANES + lane; index < count; index += groupsPerPart * LANES) {
    memory[out + index] = memory[source + index];
  }
}
