import type { Forms, Problem } from './problem';

/** Counts how far some forms are from the constraints on counts, as their items come and go. */
export class Tally {
  /** Items too many or too few, over all quotas, pairs of forms and required items. */
  faults: number;
  /** By item, the forms that hold it. */
  readonly holders: number[][];
  /** By item, the quotas that it counts towards. */
  readonly quotasOf: number[][];
  private readonly counts: Int32Array;
  private readonly shared: Int32Array;
  private readonly required: Uint8Array;

  constructor(
    private readonly problem: Problem,
    start: Forms = [],
  ) {
    const { forms, items, quotas, required } = problem;
    [this.holders, this.quotasOf] = [items.map(() => []), items.map(() => [])];
    quotas.forEach(({ members }, quota) => members.forEach((item) => this.quotasOf[item].push(quota)));
    [this.counts, this.shared] = [new Int32Array(forms * quotas.length), new Int32Array(forms * forms)];
    this.required = new Uint8Array(items.length);
    for (const item of required) this.required[item] = 1;
    this.faults = required.length + forms * quotas.reduce((sum, { least }) => sum + least, 0);
    start.forEach((own, form) => own.forEach((item) => this.add(form, item)));
  }

  add(form: number, item: number): void {
    this.count(form, item, 1);
    this.holders[item].push(form);
  }

  remove(form: number, item: number): void {
    const holders = this.holders[item];
    holders[holders.indexOf(form)] = holders[holders.length - 1];
    holders.pop();
    this.count(form, item, -1);
  }

  sharedBy(form: number, other: number): number {
    return this.shared[form * this.problem.forms + other];
  }

  /** The form is not among the item's holders at this point. */
  private count(form: number, item: number, change: 1 | -1): void {
    const { forms, quotas, overlap } = this.problem;
    // Each count is read at the higher of its two values.
    const after = Number(change > 0);
    let faults = this.holders[item].length === 0 ? -this.required[item] : 0;
    for (const quota of this.quotasOf[item]) {
      const higher = this.counts[form * quotas.length + quota] + after;
      faults += Number(higher > quotas[quota].most) - Number(higher <= quotas[quota].least);
      this.counts[form * quotas.length + quota] += change;
    }
    for (const other of this.holders[item]) {
      faults += Number(this.shared[form * forms + other] + after > overlap);
      this.shared[other * forms + form] = this.shared[form * forms + other] += change;
    }
    this.faults += change * faults;
  }
}
