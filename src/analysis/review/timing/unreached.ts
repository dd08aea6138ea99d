// Each person's test, and the items at its end that they did not reach.
import { range } from '../../../numeric/arrays';
import { falseDiscoveryRates } from '../../../numeric/distributions';
import { hashOf } from '../../../numeric/random';
import { median } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import { readDesign, type Design } from './design';
import type { TestOrder } from './order';
import type { Unanswered } from './unanswered';

const FALSE_DISCOVERIES = 0.1;
/** A person's rate of gaps is steadied by this many cells at the cohort's. */
const PRIOR_CELLS = 10;

export interface Reach {
  design: Design;
  /** By person: the items of their test. Persons with the same test may share one list. */
  tests: number[][];
  notReached: number[][];
  /** Whether the person left more undone at the end than their gaps elsewhere explain. */
  stopped: boolean[];
  /** Whether any item counts as not reached only because it has no row. */
  inferred: boolean;
}

export function findUnreached(basis: Basis, order: TestOrder, unanswered: Unanswered, atCeiling: boolean[]): Reach {
  const { item } = basis.dataset.responses;
  const answered = order.answered.map((rows) => Array.from(rows, (row) => item[row]));
  const shown = answered.map((own, person) => own.concat(unanswered.skipped[person], unanswered.notReached[person]));
  const isShown = new Uint8Array(basis.byItem.length);
  for (const own of shown) for (const one of own) isShown[one] = 1;
  const all = [...range(isShown.length).filter((one) => isShown[one])];
  const design = readDesign(basis, shown, all.length, atCeiling);
  const absent =
    design === 'one' ? endsOfOneTest(basis, order, shown, all) : endsOfBooklets(basis, answered, atCeiling);
  const stated = unanswered.notReached;
  const ends = stated.map((own, person) => (own.length ? own : absent[person]));
  const tests = shown.map((own, person) =>
    design === 'one' && own.length ? all : [...new Set(own.concat(ends[person]))],
  );
  // The file's rule takes the first of the last blanks for a skip, and here it belongs to their run.
  const runs = ends.map(
    (own, person) => own.length + Number(stated[person].length * unanswered.skipped[person].length > 0),
  );
  const stopped = beyondChance(
    runs,
    tests.map((own, person) => Math.max(0, own.length - runs[person] - answered[person].length)),
    answered.map((own) => own.length),
  );
  return {
    ...{ design, tests, stopped },
    notReached: ends.map((own, person) => (stopped[person] ? own : stated[person])),
    inferred: stopped.some((is, person) => is && stated[person].length === 0),
  };
}

/** The items without a row that came after a person's last. In a shuffled test only positions can show that. */
function endsOfOneTest({ dataset, places }: Basis, order: TestOrder, shown: number[][], all: number[]): number[][] {
  const { answered, usual, fixed, guessed } = order;
  const lastPlaces = Float64Array.from(answered, (rows) => places[rows.at(-1)!] ?? NaN);
  const end = median(lastPlaces.filter((_, person) => answered[person].length === all.length));
  return shown.map((own, person) => {
    if (own.length === all.length || answered[person].length === 0) return [];
    const seen = new Set(own);
    const missing = all.filter((item) => !seen.has(item));
    const last = usual[dataset.responses.item[answered[person].at(-1)!]];
    if (fixed) return missing.filter((item) => usual[item] > last);
    return guessed ? [] : missing.slice(0, Math.max(0, Math.floor(end - lastPlaces[person])) || 0);
  });
}

/** Someone who used the whole time, and whose items are the start of another's, did not reach the rest of those. */
function endsOfBooklets({ dataset }: Basis, answered: number[][], atCeiling: boolean[]): number[][] {
  const hashes = dataset.items.map(({ id }) => hashOf(id));
  const keys = answered.map((own) => own.reduce((sum, item) => sum + hashes[item], 0));
  const longest = new Map(keys.flatMap((key, person) => (atCeiling[person] ? [[key, answered[person]]] : [])));
  for (const own of answered) {
    let key = 0;
    for (const item of own)
      if (own.length > (longest.get((key += hashes[item]))?.length ?? Infinity)) longest.set(key, own);
  }
  return answered.map((own, person) => (atCeiling[person] ? longest.get(keys[person])!.slice(own.length) : []));
}

/** Where a share q of cells is missing anywhere, the last k are all missing with chance qᵏ. */
function beyondChance(runs: number[], gaps: number[], answers: number[]): boolean[] {
  const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);
  const usual = total(gaps) / (total(gaps) + total(answers));
  const chances = Float64Array.from(runs, (run, person) => {
    const rate = (gaps[person] + PRIOR_CELLS * usual) / (gaps[person] + answers[person] + PRIOR_CELLS);
    return answers[person] ? rate ** run : NaN;
  });
  return Array.from(falseDiscoveryRates(chances), (rate) => rate <= FALSE_DISCOVERIES);
}
