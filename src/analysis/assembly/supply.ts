// The items worth having within the time budget. When the budget changes, so do they.
import type { Highs } from 'highs';
import { Budget } from './budget';
import { deal } from './deal';
import { NEAR_MISS } from './effort';
import type { Problem } from './problem';
import { selectItems, type Selection } from './selection';

export class Supply {
  readonly budget: Budget;
  selection!: Selection;

  constructor(
    private readonly highs: Highs,
    private readonly problem: Problem,
  ) {
    this.budget = new Budget(problem);
  }

  /** Selects the items, and sets the budget by simulating them. False when that proves that there are no forms. */
  begin(): boolean {
    const { problem, budget } = this;
    if (problem.items.length < problem.length || !this.select()) return false;
    for (let round = 0; problem.time && round < 2; round++) {
      const { uses } = this.selection;
      budget.calibrate(deal(problem, this.selection).slice(0, 2));
      this.select();
      if (this.selection.uses.every((own, item) => own === uses[item])) break;
    }
    const { overload } = this.selection;
    if (overload === 0) return true;
    if (budget.load + overload > budget.generous) return false;
    this.stretch();
    return true;
  }

  /** Selects again, after the budget has tightened. False when even the quickest items are well beyond it. */
  renew(): boolean {
    this.select();
    const { overload } = this.selection;
    if (overload > NEAR_MISS * this.budget.load) return false;
    if (overload > 0) this.stretch();
    return true;
  }

  /** The `count` items most worth having, and any others that are selected. */
  shortlist(count: number): number[] {
    const { ranking, uses } = this.selection;
    return ranking.filter((item, rank) => rank < count || uses[item] > 0);
  }

  /** Makes room for the quickest forms, so that the simulation can judge them. */
  private stretch(): void {
    this.budget.stretch(this.selection.overload);
    this.select();
  }

  private select(): boolean {
    const selection = selectItems(this.highs, this.problem, this.budget.load);
    if (selection) this.selection = selection;
    return !!selection;
  }
}
