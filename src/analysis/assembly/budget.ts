import { mean } from '../../numeric/summaries';
import { sumOver } from './measures';
import type { Forms, TimeLimit } from './problem';

/** The linear load only approximates the simulation, so a limit counts as impossible only with this much more time. */
const PROOF_MARGIN = 1.1;
/** A change of budget overshoots by this much, since the next forms will differ a little. */
const OVERSHOOT = 1.003;

/** The load that a form may carry: the time limit as a linear constraint, which the simulation keeps honest. */
export class Budget {
  load = Infinity;
  /** No form that keeps the limit is taken to carry more. */
  generous = Infinity;

  constructor(private readonly time: TimeLimit | null) {}

  /** Sets the load at which forms like these would just keep the limit. */
  calibrate(forms: Forms): void {
    const limits = this.limitsOf(forms);
    [this.load, this.generous] = [mean(limits), PROOF_MARGIN * Math.max(...limits)];
  }

  stretch(overload: number): void {
    this.load = OVERSHOOT * (this.load + overload);
  }

  overruns(form: number[]): boolean {
    return !!this.time && this.time.needed(form) > this.time.seconds;
  }

  /** Whether every form keeps the limit in simulation. When one does not, the budget tightens. */
  verify(forms: Forms): boolean {
    const overrun = forms.find((form) => this.overruns(form));
    if (overrun) this.load = Math.min(this.load, ...this.limitsOf([overrun])) / OVERSHOOT;
    return !overrun;
  }

  private limitsOf(forms: Forms): number[] {
    const { load, seconds, needed } = this.time!;
    return forms.map((form) => (sumOver(form, load) * seconds) / needed(form));
  }
}
