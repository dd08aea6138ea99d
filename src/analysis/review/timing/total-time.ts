// Total seconds on a list of items. A person's own time on an item holds their speed, their noise and a real residual,
// and keeps what no model does: that people who watch a clock make up on one item what they lost on another.
// So only the times that were not seen are drawn.
import { range, take } from '../../../numeric/arrays';
import { mean, totalsByKey } from '../../../numeric/summaries';
import { needOf, type Need } from './need';
import { newcomerTotals } from './newcomer-totals';
import type { Pace } from './pace';
import { itemBelief, sittingsOf, type ItemBelief, type NewItem } from './time-draws';

/** A small cohort sits the test repeatedly until there are this many totals, and a large one sends this many persons. */
const SITTINGS = 3000;

/** How a person like those of the cohort would do: a thousand equally likely totals, in ascending order. */
export function simulateTotals(pace: Pace, items: ArrayLike<number | NewItem>, seed: number): Float64Array {
  const listed = Array.from(items);
  const known = inIdOrder(
    pace,
    listed.filter((item) => typeof item === 'number'),
  );
  const added = listed.filter((item) => typeof item !== 'number').map((item) => itemBelief(pace, item));
  const persons = pace.cohort.subarray(0, SITTINGS);
  const sit = sitter(pace, seed, repeatsFor(persons.length));
  return newcomerTotals(Array.from(persons, (person) => sit(person, known, added)));
}

/** The need on the `tests` that the persons really had, and each person's mean total, whether in the cohort or not. */
export function simulateOwnTests(pace: Pace, tests: number[][], seed: number): { need: Need; byPerson: Float64Array } {
  const { cohort, seconds, basis } = pace;
  const seen = totalsByKey(seconds, basis.dataset.responses.person, tests.length).sums;
  const sit = sitter(pace, seed, repeatsFor(seen.filter(Boolean).length));
  const sorted = new Map([...new Set(tests)].map((test) => [test, inIdOrder(pace, test)]));
  const draws = tests.map((test, person) => (seen[person] ? sit(person, sorted.get(test)!) : new Float64Array()));
  const byPerson = Float64Array.from(draws, mean);
  const totals = newcomerTotals(Array.from(cohort, (person) => draws[person]));
  return { need: needOf(totals, take(byPerson, cohort), take(seen, cohort)), byPerson };
}

function repeatsFor(persons: number): number {
  return Math.ceil(SITTINGS / persons);
}

/** So that the order of a file's rows, or of a list, does not decide which item gets which draw. */
function inIdOrder({ basis }: Pace, items: number[]): number[] {
  const all = basis.dataset.items;
  return items.toSorted((a, b) => (all[a].id < all[b].id ? -1 : 1));
}

/** The result gives a person's total seconds in each of `repeats` sittings. */
function sitter(
  pace: Pace,
  seed: number,
  repeats: number,
): (person: number, items: number[], added?: ItemBelief[]) => Float64Array {
  const beliefs: ItemBelief[] = [];
  const own = new Float64Array(pace.basis.byItem.length);
  return (person, items, added = []) => {
    ownSeconds(pace, person, own);
    const unseen = [...added];
    let seen = 0;
    for (const item of items)
      if (own[item]) seen += own[item];
      else unseen.push((beliefs[item] ??= itemBelief(pace, item)));
    const totals = new Float64Array(repeats).fill(seen);
    if (unseen.length === 0) return totals;
    const sitting = sittingsOf(pace, person, seed);
    return totals.map((total) => {
      const secondsOn = sitting();
      return unseen.reduce((sum, item) => sum + secondsOn(item), total);
    });
  };
}

/** Fills `byItem`, with zero where the person's need is not known. */
function ownSeconds({ basis, seconds }: Pace, person: number, byItem: Float64Array): void {
  byItem.fill(0);
  for (const row of basis.byPerson[person]) byItem[basis.dataset.responses.item[row]] = seconds[row] || 0;
}

/** By item, for the cohort. On a list, the total has mean Σ mean and a variance of about (Σ spread)² + Σ variance. */
export interface ItemSeconds {
  mean: Float64Array;
  /** The standard deviation that comes of the persons' speeds, which all items share. */
  spread: Float64Array;
  /** What is left, which is the item's own. */
  variance: Float64Array;
}

/** For every item of the dataset, and after them for the `added` ones. */
export function itemSeconds(pace: Pace, seed: number, added: NewItem[] = []): ItemSeconds {
  const indices = [...range(pace.basis.byItem.length)];
  const beliefs = [...indices, ...added].map((item) => itemBelief(pace, item));
  const order = [...inIdOrder(pace, indices), ...added.map((_, at) => indices.length + at)];
  const [own, times, sums, squares, products] = [0, 0, 0, 0, 0].map(() => new Float64Array(beliefs.length));
  const persons = pace.cohort.subarray(0, SITTINGS);
  const repeats = repeatsFor(persons.length);
  for (const person of persons) {
    ownSeconds(pace, person, own);
    const sitting = sittingsOf(pace, person, seed);
    for (let repeat = 0; repeat < repeats; repeat++) {
      const secondsOn = sitting();
      let total = 0;
      for (const item of order) total += times[item] = own[item] || secondsOn(beliefs[item]);
      for (const item of order) {
        sums[item] += times[item];
        squares[item] += times[item] ** 2;
        products[item] += times[item] * (total - times[item]);
      }
    }
  }
  const count = persons.length * repeats;
  const means = sums.map((sum) => sum / count);
  const whole = means.reduce((sum, value) => sum + value);
  // With one common factor, an item's covariance with the rest is its spread times theirs.
  const shared = products.map((sum, item) => Math.max(0, sum / count - means[item] * (whole - means[item])));
  const scale = Math.sqrt(shared.reduce((sum, value) => sum + value) * (1 - 1 / means.length));
  const spread = shared.map((covariance) => covariance / scale || 0);
  return {
    mean: means,
    spread,
    variance: squares.map((sum, item) => Math.max(0, sum / count - means[item] ** 2 - spread[item] ** 2)),
  };
}
