// table[list[place]] += source[place], for several such jobs whose rows do not overlap.
const JOB_WORDS = 8u;

fn run(given: Arguments, group: u32, lane: u32) {
  let count = next(given);
  *given += JOB_WORDS * (group / count);
  let table = nextMatrix(given);
  let source = nextMatrix(given);
  let width = next(given);
  let list = next(given);
  if (findMentions(list, count, group % count, lane)) {
    for (var column = lane; column < width; column += LANES) {
      var sum = 0.0;
      for (var word = 0u; word < MOST_MENTIONS / 32; word++) {
        for (var bits = atomicLoad(&mentions[word]); bits != 0; bits &= bits - 1) {
          sum += load(at(source, 32 * word + firstTrailingBit(bits), column));
        }
      }
      add(at(table, inbox[list + group % count], column), sum);
    }
  }
}
