// The forms' sums, kept up to date as items are exchanged. This is the inner loop of the search.
import { priceOf, sumOver } from './measures';
import type { Forms, Problem } from './problem';

/** Each form in `givers` gives up `out` for `into`, and each in `takers` does the reverse. */
export interface Exchange {
  out: number;
  into: number;
  givers: number[];
  takers: number[];
}

export class Balance {
  /** By measure, the weight of its squared deviations. */
  readonly weights: Float64Array;
  /** The forms' loads beyond the budget, added up. */
  overload = 0;
  private value = 0;
  private readonly size: number;
  /** A row of measures for each item and for each form, in their units, and the rows' means over the forms. */
  private readonly rows: Float64Array;
  private readonly sums: Float64Array;
  private readonly centre: Float64Array;
  /** The gaps that are allowed, and a row for each item of what it adds to them. */
  private readonly allowed: Float64Array;
  private readonly allowances: Float64Array;
  private readonly loads: Float64Array;
  /** By measure, the places in `sums` of its extremes when they were last sought. */
  private readonly lowest: Int32Array;
  private readonly highest: Int32Array;

  constructor(
    private readonly problem: Problem,
    start: Forms,
    private readonly budget: number,
  ) {
    const { measures, items, forms, time } = problem;
    const size = (this.size = measures.length);
    this.weights = Float64Array.from(measures, ({ weight }) => weight);
    this.rows = new Float64Array(items.length * size).map((_, at) => {
      const { values, unit } = measures[at % size];
      return values[Math.floor(at / size)] / unit;
    });
    this.allowances = this.rows.map((_, at) => {
      const { base, tolerance, unit } = measures[at % size];
      return (base[Math.floor(at / size)] * tolerance) / (unit * forms);
    });
    this.sums = new Float64Array(forms * size);
    [this.centre, this.allowed] = [new Float64Array(size), new Float64Array(size)];
    [this.lowest, this.highest] = [new Int32Array(size), new Int32Array(size)];
    this.loads = Float64Array.from(start, (form) => (time ? sumOver(form, time.load) : 0));
    start.forEach((own, form) => own.forEach((item) => this.shift(form, item, 1)));
    this.sumOverload();
  }

  /** The change in the weighted squares of the forms' deviations from their mean. */
  imbalanceChange({ out, into, givers, takers }: Exchange): number {
    const { rows, sums, centre, weights, size } = this;
    const net = givers.length - takers.length;
    const curvature = givers.length + takers.length - (net * net) / this.problem.forms;
    let change = 0;
    for (let at = 0; at < size; at++) {
      const step = rows[into * size + at] - rows[out * size + at];
      let deviation = -net * centre[at];
      for (let form = 0; form < givers.length; form++) deviation += sums[givers[form] * size + at];
      for (let form = 0; form < takers.length; form++) deviation -= sums[takers[form] * size + at];
      change += weights[at] * step * (2 * deviation + curvature * step);
    }
    return change;
  }

  overloadChange({ out, into, givers, takers }: Exchange): number {
    const { time } = this.problem;
    if (!time) return 0;
    const step = time.load[into] - time.load[out];
    let change = 0;
    for (const form of givers) change += this.over(form, step) - this.over(form, 0);
    for (const form of takers) change += this.over(form, -step) - this.over(form, 0);
    return change;
  }

  replace(form: number, out: number, into: number): void {
    this.shift(form, out, -1);
    this.shift(form, into, 1);
    const { time } = this.problem;
    if (!time) return;
    this.loads[form] += time.load[into] - time.load[out];
    if (this.overload > 0 || this.over(form, 0) > 0) this.sumOverload();
  }

  /** As `meritOf`, or any figure up to `rival` if it is no higher than that. */
  merit(rival: number): number {
    const { measures, forms, length } = this.problem;
    const { sums, lowest, highest, allowed } = this;
    // No gap is narrower than that between the forms which were last furthest apart, and that mostly settles it.
    let merit = this.value / (forms * length);
    for (let at = 0; at < this.size; at++)
      merit -= priceOf(measures[at], Math.abs(sums[highest[at]] - sums[lowest[at]]), allowed[at]);
    if (merit <= rival) return merit;
    merit = this.value / (forms * length);
    for (let at = 0; at < this.size; at++) merit -= priceOf(measures[at], this.gap(at), allowed[at]);
    return merit;
  }

  isWithinTolerance(measure: number): boolean {
    return this.gap(measure) <= this.allowed[measure];
  }

  private gap(measure: number): number {
    const { sums, size } = this;
    let [least, most] = [measure, measure];
    for (let at = measure + size; at < sums.length; at += size) {
      if (sums[at] < sums[least]) least = at;
      if (sums[at] > sums[most]) most = at;
    }
    [this.lowest[measure], this.highest[measure]] = [least, most];
    return sums[most] - sums[least];
  }

  private shift(form: number, item: number, sign: number): void {
    const { size, problem, rows, sums, centre, allowed, allowances } = this;
    this.value += sign * problem.value[item];
    for (let at = 0; at < size; at++) {
      const step = sign * rows[item * size + at];
      sums[form * size + at] += step;
      centre[at] += step / problem.forms;
      allowed[at] += sign * allowances[item * size + at];
    }
  }

  private over(form: number, step: number): number {
    return Math.max(0, this.loads[form] + step - this.budget);
  }

  private sumOverload(): void {
    this.overload = 0;
    for (let form = 0; form < this.loads.length; form++) this.overload += this.over(form, 0);
  }
}
