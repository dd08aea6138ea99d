// The search for the best forms. HiGHS selects the items, and walks share them out, which they do far faster than
// branching among interchangeable forms. HiGHS then solves small problems whole, and those that defeat the walks.
import type { Highs } from 'highs';
import { Random } from '../../numeric/random';
import { match, repair } from './anneal';
import { deal } from './deal';
import {
  EFFORT,
  GAIN,
  GOOD,
  MOST_SOLVES,
  PATIENCE,
  QUICK_ROUNDS,
  RETRIES,
  ROUNDS,
  STEPS,
  URGENCY,
  WHOLE,
} from './effort';
import { gapOf, meanValue, meritOf } from './measures';
import type { Forms, Problem } from './problem';
import { Supply } from './supply';
import { Walk } from './walk';
import { sizeOf, solveWhole } from './whole-model';

export class Search {
  /** It keeps every constraint, and the time limit in simulation. */
  best: Forms | null = null;
  /** That there are no better forms; or without `best`, that there are none. */
  proved = false;
  private merit = -Infinity;
  /** The last forms that kept the counts and the budget, if not the tolerances. */
  private counted: Forms | null = null;
  private bound = NaN;
  private readonly steps: number;
  private readonly supply: Supply;
  private readonly random: Random;

  constructor(
    private readonly highs: Highs,
    private readonly problem: Problem,
  ) {
    this.supply = new Supply(highs, problem);
    this.random = new Random(problem.seed);
    const places = problem.forms * problem.length;
    this.steps = Math.min(
      STEPS.most,
      STEPS.least + STEPS.perPlace * places,
      STEPS.perExchange * places * problem.items.length,
    );
  }

  /** The best forms' information, as a share of the most that even unmatched forms could have. */
  get shareOfBound(): number {
    return Math.min(1, meanValue(this.problem, this.best!) / this.bound) || 1;
  }

  /**
   * Yields the share of the work done. A `quick` search is the start of a full one, so whatever it finds, a full one
   * finds too.
   */
  *run(quick = false): Generator<number> {
    const { problem, supply } = this;
    this.proved = !supply.begin();
    if (this.proved) return;
    this.bound = supply.selection.bound;
    this.attempt(() => (this.counted = repair(this.walk(), this.steps)));
    const size = sizeOf(problem, problem.items.length);
    let idle = 0;
    for (const [round, [freedom, multiple]] of ROUNDS.entries()) {
      if (round === QUICK_ROUNDS) {
        if (quick && size > WHOLE.tiny) return;
        if (size <= (this.best ? WHOLE.always : WHOLE.small)) this.solveExactly();
        if (this.proved || quick) return;
        if (!this.best && !this.counted) this.solveCounts();
        if (this.proved) return;
      }
      yield (round + 1) / (ROUNDS.length + 1);
      const isSettled = this.best && (idle >= PATIENCE || (round > 1 && this.isGood()));
      if (isSettled && (size > WHOLE.always || round >= QUICK_ROUNDS)) return;
      // Even the quickest items overrun.
      if (supply.selection.overload > 0) continue;
      // The selection has the most information. Where the counts are tight, only known forms may lead anywhere.
      const start = round % 2 ? (this.best ?? this.counted) : null;
      const before = this.merit;
      this.attempt(() =>
        match(problem, this.walk(start), multiple * this.steps, freedom * (round && !this.best ? URGENCY : 1)),
      );
      idle = !this.best || this.merit > before + GAIN ? 0 : idle + 1;
    }
  }

  private walk(start?: Forms | null): Walk {
    const { problem, supply } = this;
    const shortlist = supply.shortlist(1.5 * problem.forms * problem.length + 30);
    return new Walk(problem, start ?? deal(problem, supply.selection), supply.budget.load, shortlist, this.random);
  }

  /** Keeps what `find` gives if it is the best so far. */
  private attempt(find: () => Forms | null): void {
    for (let retry = 0; retry <= RETRIES; retry++) {
      const forms = find();
      const merit = forms ? meritOf(this.problem, forms) : -Infinity;
      if (merit <= this.merit + 1e-9) return;
      if (this.supply.budget.verify(forms!)) {
        [this.best, this.merit] = [forms, merit];
        return;
      }
      if (!this.supply.renew()) return;
    }
  }

  /** The linear budget may shut out forms that keep the limit. So it is generous, and those that overrun are barred. */
  private solveExactly(): void {
    const { highs, problem } = this;
    const { budget } = this.supply;
    const scope = { items: [...problem.items.keys()], load: budget.generous, barred: [] as Forms };
    for (let left = EFFORT, solves = 0; left.iterations > 0 && solves < MOST_SOLVES; solves++) {
      const { status, forms, iterations } = solveWhole(highs, problem, { ...scope, start: this.best }, left);
      this.proved = status === 'infeasible' && !this.best;
      // HiGHS's forms may break a tolerance by a rounding error.
      if (!forms || meritOf(problem, forms) === -Infinity) return;
      const overruns = forms.filter((form) => budget.overruns(form));
      if (overruns.length === 0) {
        this.attempt(() => forms);
        this.proved = status === 'optimal';
        return;
      }
      scope.barred.push(...overruns);
      left = { ...left, iterations: left.iterations - iterations };
    }
  }

  /** Only the counts and the time, and in a large bank only the likeliest items. */
  private solveCounts(): void {
    const { highs, problem, supply } = this;
    const room = WHOLE.most / sizeOf(problem, 1);
    const items = supply.shortlist(room);
    if (items.length > 2 * room) return;
    const counts = { ...problem, measures: [], value: problem.value.map(() => 0) };
    const scope = { items, load: supply.budget.generous, barred: [], start: null };
    const { status, forms } = solveWhole(highs, counts, scope, EFFORT);
    this.proved = status === 'infeasible' && items.length === problem.items.length;
    this.counted = forms;
    if (forms) this.attempt(() => repair(this.walk(forms), this.steps));
  }

  private isGood(): boolean {
    const { best, problem } = this;
    if (!best || this.shareOfBound < GOOD) return false;
    return problem.measures.every((measure) => {
      const { gap, level } = gapOf(measure, best);
      return gap <= measure.tolerance * level;
    });
  }
}
