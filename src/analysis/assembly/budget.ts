import { mean } from '../../numeric/summaries';
import { sumOver } from './measures';
import type { Forms, Problem } from './problem';

/** The linear load only approximates the simulation, so a limit counts as impossible only with this much more time. */
const PROOF_MARGIN = 1.1;
/** A change of budget overshoots by this much, since the next forms will differ a little. */
const OVERSHOOT = 1.003;
const PROBES = 8;

/** The load that a form may carry: the time limit as a linear constraint, which the simulation keeps honest. */
export class Budget {
  load = Infinity;
  /** No form that keeps the limit is taken to carry more. */
  generous = Infinity;

  constructor(private readonly problem: Problem) {}

  /** Sets the load at which forms like these would just keep the limit. */
  calibrate(forms: Forms): void {
    const limits = this.limitsOf(forms);
    this.load = mean(limits);
    this.generous = PROOF_MARGIN * Math.max(...limits, ...this.limitsOf(quickForms(this.problem)));
  }

  stretch(overload: number): void {
    this.load = OVERSHOOT * (this.load + overload);
  }

  overruns(form: number[]): boolean {
    const { time } = this.problem;
    return !!time && time.needed(form) > time.seconds;
  }

  /** Whether every form keeps the limit in simulation. When one does not, the budget tightens. */
  verify(forms: Forms): boolean {
    const overrun = forms.find((form) => this.overruns(form));
    if (overrun) this.load = Math.min(this.load, ...this.limitsOf([overrun])) / OVERSHOOT;
    return !overrun;
  }

  private limitsOf(forms: Forms): number[] {
    const { load, seconds, needed } = this.problem.time!;
    return forms.map((form) => (sumOver(form, load) * seconds) / needed(form));
  }
}

/**
 * Runs of the items that are quickest on average. One student's long pause swells an item's load and hardly moves the
 * time that most need. A selection shuns such items, so only forms like these show how far the load can mislead.
 */
function quickForms({ items, length }: Problem): Forms {
  const quickest = [...items.keys()].sort((a, b) => items[a].seconds.mean - items[b].seconds.mean);
  const starts = Array.from({ length: PROBES }, (_, probe) => probe * Math.ceil(length / 4));
  return starts.map((start) => quickest.slice(start, start + length)).filter((form) => form.length === length);
}
