// Honest people differ in ways that no model holds, so each statistic is also measured against the cohort's own spread.
import { ascendingOrder, groupBy, rowsWhere, take } from '../../../numeric/arrays';
import { normalDeviate, scoresOfRanks, studentTail } from '../../../numeric/distributions';
import { logit, sigmoid } from '../../../numeric/logistic';
import { quantiles } from '../../../numeric/summaries';

/** The spread is read between these shares, of which the upper is low enough to stay clear of those who stand out. */
const SHARES = [0.1, 0.5, 0.7];
const STANDING_OUT = 2.75;
/** Those who stand out lead the rest by at least so many spreads, and are at most this share. */
const MINORITY = { leastLead: 3, mostShare: 0.4, steps: 20 };
/** One over the degrees of freedom of a tail: its fixed part, and those for a small cohort and for a wide spread. */
const HEAVINESS = { always: 1 / 80, byCount: 0.5, byExcess: 0.05 };

export interface Bulk {
  centre: number;
  spread: number;
}

/** Of the values that do not stand out upwards. */
export function bulkOf(values: Float64Array, leastSpread: number): Bulk {
  const measure = (kept: Float64Array): Bulk => {
    const [low, centre, high] = quantiles(kept, SHARES);
    const spread = (high - low) / (normalDeviate(SHARES[0]) - normalDeviate(SHARES[2]));
    return { centre, spread: Math.max(leastSpread, spread) };
  };
  const { centre, spread } = measure(values);
  return measure(values.filter((value) => value <= centre + STANDING_OUT * spread));
}

/** The lower of two normal groups, by EM. Unlike quantiles, it holds when a third of a class stands out. */
function lowerGroup(deviates: Float64Array): Bulk {
  let [{ centre, spread }, lead, share] = [bulkOf(deviates, 1), MINORITY.leastLead, 0.2];
  for (let step = 0; step < MINORITY.steps; step++) {
    const sums = { count: 0, first: 0, second: 0, above: 0, leads: 0 };
    for (const deviate of deviates) {
      const z = Math.max(-STANDING_OUT, (deviate - centre) / spread);
      const above = sigmoid(logit(share) + lead * z - lead ** 2 / 2);
      sums.count += 1 - above;
      sums.first += (1 - above) * z;
      sums.second += (1 - above) * z * z;
      sums.above += above;
      sums.leads += above * Math.min(z, 2 * MINORITY.leastLead);
    }
    const shift = sums.first / sums.count;
    centre += spread * shift;
    spread = Math.max(1, spread * Math.sqrt(sums.second / sums.count - shift ** 2));
    lead = Math.max(MINORITY.leastLead, sums.leads / sums.above - shift || 0);
    share = Math.min(MINORITY.mostShare, sums.above / deviates.length);
  }
  return { centre, spread };
}

/**
 * P-values of deviates that should be normal. They are scaled down when the cohort's spread is wider, and never up.
 * The tail is Student's, since that spread is only estimated, and what widens it does not touch everyone alike.
 */
export function chancesInCohort(deviates: Float64Array): Float64Array {
  const known = deviates.filter((z) => !Number.isNaN(z));
  const { centre, spread } = lowerGroup(known);
  const heaviness = HEAVINESS.always + HEAVINESS.byCount / known.length + HEAVINESS.byExcess * (1 - spread ** -2) ** 2;
  return deviates.map((z) => studentTail((z - centre) / spread, 1 / heaviness));
}

/** Each value's rank within its item, as a deviate of variance one. So no tail is heavy, whatever the times were. */
export function normalScores(values: Float64Array, item: Int32Array, itemCount: number): Float64Array {
  const scores = new Float64Array(values.length).fill(NaN);
  const rounded = new Float32Array(values);
  const order = ascendingOrder(rounded);
  const sorted = take(
    order,
    rowsWhere(order.length, (at) => !Number.isNaN(rounded[order[at]])),
  );
  const byCount = new Map<number, Float64Array>();
  for (const rows of groupBy(sorted, item, itemCount)) {
    if (rows.length < 2) continue;
    if (!byCount.has(rows.length)) byCount.set(rows.length, scoresOfRanks(rows.length));
    const ofRank = byCount.get(rows.length)!;
    for (let start = 0, end = 0; start < rows.length; start = end) {
      let sum = 0;
      for (; end < rows.length && rounded[rows[end]] === rounded[rows[start]]; end++) sum += ofRank[end];
      for (let at = start; at < end; at++) scores[rows[at]] = sum / (end - start);
    }
  }
  return scores;
}
