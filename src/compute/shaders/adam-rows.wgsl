// Steps each row that the lists name, once. No row is in two lists.
fn run(given: Arguments, group: u32, lane: u32) {
  let table = nextMatrix(given);
  let width = next(given);
  let shrinkScales = next(given);
  let adam = nextAdam(given);
  let count = next(given);
  let list = inbox[*given + group / count];
  if (findMentions(list, count, group % count, lane)) {
    let row = inbox[list + group % count];
    for (var column = lane; column < width; column += LANES) {
      adamStep(at(table, row, column), adam, load(shrinkScales + row));
    }
  }
}
