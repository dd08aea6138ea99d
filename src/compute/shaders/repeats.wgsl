// A batch may name a row several times. Its first mention does all the row's work, in the batch's order, so that
// sums are the same in every run.
const LANES = 64u;
const MOST_MENTIONS = 256u;

/** A bit for each place in the list that names this workgroup's row. */
var<workgroup> mentions: array<atomic<u32>, MOST_MENTIONS / 32>;

/** Fills `mentions`, and tells whether `place` is the first of them. */
fn findMentions(list: u32, count: u32, place: u32, lane: u32) -> bool {
  if (lane < MOST_MENTIONS / 32) { atomicStore(&mentions[lane], 0); }
  workgroupBarrier();
  for (var other = lane; other < count; other += LANES) {
    if (inbox[list + other] == inbox[list + place]) { atomicOr(&mentions[other / 32], 1u << (other % 32)); }
  }
  workgroupBarrier();
  var word = 0u;
  while (atomicLoad(&mentions[word]) == 0) { word++; }
  return 32 * word + firstTrailingBit(atomicLoad(&mentions[word])) == place;
}
