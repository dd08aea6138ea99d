// Which answer each response gave, and how likely a person is to give an answer on their own.
import { partialnessOf } from '../../../models/classical/partial-credit';
import { sigmoid } from '../../../numeric/logistic';
import type { Conduct } from './conduct';

export const RIGHT = -1;
const ABILITY_BANDS = [-0.43, 0.43];
/** An item's wrong answers in all bands count as this many in each. */
const BAND_WEIGHT = 10;
/** A person's use of a label is a habit when it exceeds the usual by this many standard deviations. */
const HABIT_MARGIN = 2.5;

export class GivenAnswers {
  /** By row: `RIGHT`, or one more than the place of the wrong option (0 if unknown). NaN if it is not compared. */
  readonly given: Float64Array;
  /** By row, from the default model's factors. */
  readonly rightChance: Float32Array;
  /** By item and wrong answer, and by item: how many there are in all, and then in each band of ability. */
  private readonly wrongs: Float64Array[][];
  private readonly wrongTotals: Float64Array[];
  private readonly band: Uint8Array;
  /** By person and label: the share of their wrong answers that a habit puts there, such as always C, or an omit code. */
  private readonly habits: (Map<string, number> | undefined)[];

  constructor(private readonly conduct: Conduct) {
    const { basis, idle, ability } = conduct;
    const { items, responses, chosen } = basis.dataset;
    const partialness = partialnessOf(basis.dataset);
    const tally = (): Float64Array => new Float64Array(ABILITY_BANDS.length + 2);
    this.rightChance = basis.anchor.logit.map(sigmoid);
    this.band = Uint8Array.from(ability, (own) => ABILITY_BANDS.filter((edge) => own > edge).length);
    [this.wrongs, this.wrongTotals] = [items.map(() => []), items.map(tally)];
    this.given = responses.correct.map((score, row) => {
      const item = responses.item[row];
      // Two equal partial marks are no sign of equal answers.
      if (idle[row] || partialness[item] > 0 || Number.isNaN(score)) return NaN;
      if (score === 1) return RIGHT;
      const answer = (chosen?.ofResponse[row] ?? -1) + 1;
      const counts = (this.wrongs[item][answer] ??= tally());
      const band = 1 + this.band[responses.person[row]];
      counts[0]++;
      counts[band]++;
      this.wrongTotals[item][0]++;
      this.wrongTotals[item][band]++;
      return answer;
    });
    this.habits = chosen ? this.findHabits() : [];
  }

  /** That this row's person gives this answer to its item. Someone must have given it. */
  chanceOf(row: number, answer: number): number {
    const right = this.rightChance[row];
    const chance = answer === RIGHT ? right : (1 - right) * this.wrongShare(row, answer);
    const habits = this.habits[this.conduct.basis.dataset.responses.person[row]];
    return chance + (1 - chance) * (habits?.get(this.labelOf(row, answer)) ?? 0);
  }

  /** Among the wrong answers of people as able as this row's person. */
  wrongShare(row: number, answer: number): number {
    const { person, item } = this.conduct.basis.dataset.responses;
    const counts = this.wrongs[item[row]][answer],
      totals = this.wrongTotals[item[row]],
      band = 1 + this.band[person[row]];
    return (counts[band] + (BAND_WEIGHT * counts[0]) / totals[0]) / (totals[band] + BAND_WEIGHT);
  }

  private labelOf(row: number, answer: number): string {
    const { chosen, responses } = this.conduct.basis.dataset;
    const item = responses.item[row];
    return chosen!.labels[item][answer === RIGHT ? chosen!.keys[item] : answer - 1] ?? '';
  }

  private findHabits(): GivenAnswers['habits'] {
    const [overall, wrongRows] = [
      new Map<string, number>(),
      this.conduct.basis.byPerson.map((rows) => rows.filter((row) => this.given[row] >= 0)),
    ];
    const total = wrongRows.reduce((sum, rows) => sum + rows.length, 0);
    const countLabels = (rows: Int32Array, counts = new Map<string, number>()): Map<string, number> => {
      for (const row of rows) {
        const label = this.labelOf(row, this.given[row]);
        counts.set(label, (counts.get(label) ?? 0) + 1);
      }
      return counts;
    };
    for (const rows of wrongRows) countLabels(rows, overall);
    return wrongRows.map((rows) => {
      const habits = [...countLabels(rows)].flatMap(([label, count]): [string, number][] => {
        const usual = (rows.length * overall.get(label)!) / total;
        const marked = count - usual > HABIT_MARGIN * Math.sqrt(usual * (1 - usual / rows.length) + 0.25);
        return marked ? [[label, (count - usual) / (rows.length - usual + 1)]] : [];
      });
      return habits.length > 0 ? new Map(habits) : undefined;
    });
  }
}
