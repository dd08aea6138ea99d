import { PASTED, type Forecast } from '../../models/questions/results';
import type { Run } from './run.svelte';

/** What the user has given the New questions step, and its last forecast. */
export class NewQuestions {
  pasted = $state('');
  /** It stands in for the pasted text. */
  file = $state.raw<File | null>(null);
  result = $state.raw<{ forecast: Forecast; run: Run } | null>(null);
  /** Whether the questions show instead of the result. */
  editing = $state(true);
  stopped = $state(false);

  readonly given = $derived(this.file ?? (this.pasted.trim() ? new File([this.pasted], PASTED) : null));

  /** `forecasting` gives null when it is stopped. An earlier result stays until a new one replaces it. */
  async follow(run: Run, forecasting: Promise<Forecast | null>): Promise<void> {
    this.stopped = false;
    const forecast = await forecasting;
    if (forecast) [this.result, this.editing] = [{ forecast, run }, false];
    else this.stopped = true;
  }

  /** The questions stay, and can be tried against other files. */
  forgetResult(): void {
    [this.result, this.stopped] = [null, false];
  }
}
