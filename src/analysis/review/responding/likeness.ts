// How alike two persons' answers and times are, beyond what the default model's factors expect of each.
import { normalDeviate, studentTail } from '../../../numeric/distributions';
import { logit } from '../../../numeric/logistic';
import { hashOf } from '../../../numeric/random';
import { normalScores } from './calibration';
import type { Conduct } from './conduct';
import { GivenAnswers, RIGHT } from './given-answers';
import { BITS } from './pair-screen';
import { likeliestAbility, STEADYING, tilt } from './score-statistics';

const FEWEST_SHARED = 6;

export interface Likeness {
  /** The items that both answered, how many alike, how many would be by chance, and the wrong answers alike. */
  shared: number;
  same: number;
  expectedSame: number;
  sameWrong: number;
  /** Of their times' departures from what was expected. NaN without enough times, like the deviates. */
  timeCorrelation: number;
  answersZ: number;
  timesZ: number;
}

export class Comparer {
  private readonly answers: GivenAnswers;
  /** By row, as a normal score. */
  private readonly departure: Float64Array;
  private readonly hashes: number[];
  private readonly rowOfItem: Int32Array;
  /** The rows of the items that both persons answered. */
  private readonly twins: [Int32Array, Int32Array];

  constructor(private readonly conduct: Conduct) {
    const { basis, times } = conduct;
    const { items, responses } = basis.dataset;
    const { logSeconds, noise } = basis.anchor;
    const errors = responses.seconds.map((_, row) =>
      times ? (times.logSeconds[row] - logSeconds[row]) / Math.sqrt(noise[row]) : NaN,
    );
    this.answers = new GivenAnswers(conduct);
    this.departure = times ? normalScores(errors, responses.item, items.length) : errors;
    this.hashes = items.map(({ id }) => hashOf(id));
    this.rowOfItem = new Int32Array(items.length).fill(-1);
    this.twins = [new Int32Array(items.length), new Int32Array(items.length)];
  }

  /** The person's residuals in answers and in times, each added with a random sign to one of `BITS` sums. */
  sketches(person: number): [Float64Array, Float64Array] {
    const { byPerson, dataset } = this.conduct.basis;
    const { given, rightChance } = this.answers;
    const [answers, times] = [new Float64Array(BITS), new Float64Array(BITS)];
    const add = (sketch: Float64Array, hash: number, value: number): void => {
      sketch[hash % BITS] += hash & BITS ? value : -value;
    };
    for (const row of byPerson[person]) {
      const hash = this.hashes[dataset.responses.item[row]];
      add(times, hash, this.departure[row] || 0);
      if (Number.isNaN(given[row])) continue;
      add(answers, hash, Number(given[row] === RIGHT) - rightChance[row]);
      if (given[row] > 0)
        add(answers, Math.imul(hash, 2 * given[row] + 3) >>> 16, 1 - this.answers.wrongShare(row, given[row]));
    }
    return [answers, times];
  }

  compare(one: number, other: number): Likeness {
    const { byPerson, dataset } = this.conduct.basis;
    const { departure, rowOfItem, twins } = this;
    const { given } = this.answers;
    const { item } = dataset.responses;
    const counts = { shared: 0, same: 0, sameWrong: 0 };
    const sums = { timed: 0, cross: 0, own: 0, other: 0 };
    for (const row of byPerson[other]) rowOfItem[item[row]] = row;
    for (const row of byPerson[one]) {
      const twin = rowOfItem[item[row]];
      if (twin < 0) continue;
      if (!Number.isNaN(given[row] + given[twin])) {
        twins[0][counts.shared] = row;
        twins[1][counts.shared++] = twin;
        if (given[row] === given[twin]) counts.same++;
        if (given[row] === given[twin] && given[row] !== RIGHT) counts.sameWrong++;
      }
      if (Number.isNaN(departure[row] + departure[twin])) continue;
      sums.timed++;
      sums.cross += departure[row] * departure[twin];
      sums.own += departure[row] ** 2;
      sums.other += departure[twin] ** 2;
    }
    for (const row of byPerson[other]) rowOfItem[item[row]] = -1;
    const [ownRows, otherRows] = twins.map((rows) => rows.subarray(0, counts.shared));
    const ways = [this.following(ownRows, otherRows), this.following(otherRows, ownRows)];
    const timeCorrelation = sums.timed < FEWEST_SHARED ? NaN : sums.cross / Math.sqrt(sums.own * sums.other);
    const t = timeCorrelation * Math.sqrt((sums.timed - 2) / Math.max(1e-6, 1 - timeCorrelation ** 2));
    return {
      ...counts,
      timeCorrelation,
      expectedSame: (ways[0].expected + ways[1].expected) / 2,
      answersZ: counts.shared < FEWEST_SHARED ? NaN : Math.min(ways[0].z, ways[1].z),
      timesZ: normalDeviate(studentTail(t, sums.timed - 2)),
    };
  }

  /** Given one person's answers, the other's matches are independent, each with a chance that is known. */
  private following(rows: Int32Array, leads: Int32Array): { z: number; expected: number } {
    const { given } = this.answers;
    const [score, slope, intercept, pattern] = [0, 0, 0, 0].map(() => new Float64Array(rows.length));
    let expected = 0;
    for (let at = 0; at < rows.length; at++) {
      const chance = this.answers.chanceOf(rows[at], given[leads[at]]);
      score[at] = Number(given[rows[at]] === given[leads[at]]);
      intercept[at] = logit(chance);
      // Their ability on just these items is left free. More of it matches a right answer more, and a wrong one less.
      slope[at] = given[leads[at]] === RIGHT ? 1 : -this.answers.rightChance[rows[at]] / (1 - chance);
      // What copying half the answers would add to the logit. So a rare match counts for more.
      pattern[at] = Math.log(1 + 1 / chance);
      expected += chance;
    }
    const matches = { score, slope, intercept };
    return { z: tilt(matches, pattern, likeliestAbility(matches, STEADYING)).z, expected };
  }
}
