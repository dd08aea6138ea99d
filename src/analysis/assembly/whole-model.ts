// The forms as one mixed-integer programme: a binary for each form and item, and the merit as its objective.
import type { Highs } from 'highs';
import { PRICES } from './measures';
import type { Forms, Problem } from './problem';
import { Program, type Effort, type Solved, type Terms } from './program';

export interface Scope {
  /** Those that the forms may hold. */
  items: number[];
  /** The load that a form may carry. */
  load: number;
  /** Forms that were found to overrun. */
  barred: Forms;
  /** Known forms, to be beaten. */
  start: Forms | null;
}

/** The programme's size in columns, before it is built. */
export function sizeOf({ forms, overlap }: Problem, items: number): number {
  return items * (overlap ? (forms * (forms + 1)) / 2 : forms);
}

export function solveWhole(
  highs: Highs,
  problem: Problem,
  { items, load, barred, start }: Scope,
  effort: Effort,
): Pick<Solved, 'status' | 'iterations'> & { forms: Forms | null } {
  const { forms, length, value, quotas, time } = problem;
  const program = new Program();
  const columns = Array.from(
    { length: forms },
    () => new Map(items.map((item) => [item, program.column(value[item] / (forms * length), 0, 1, true)])),
  );
  const sum = (form: number, coefficient: (item: number) => number): Terms =>
    Array.from(columns[form], ([item, column]) => [column, coefficient(item)]);
  const count = (cells: (number | undefined)[]): Terms =>
    cells.flatMap((cell) => (cell === undefined ? [] : [[cell, 1]]));
  columns.forEach((own, form) => {
    program.row(length, length, count([...own.values()]));
    for (const { members, least, most } of quotas)
      program.row(least, most, count(members.map((item) => own.get(item))));
    for (const bar of barred) program.row(0, length - 1, count(bar.map((item) => own.get(item))));
    if (time)
      program.row(
        -Infinity,
        load,
        sum(form, (item) => time.load[item]),
      );
  });
  for (const item of problem.required) program.row(1, Infinity, count(columns.map((own) => own.get(item))));
  limitOverlap(program, problem, columns);

  for (const { values, base, tolerance, binding, unit, weight } of forms > 1 ? problem.measures : []) {
    const price = binding ? 0 : weight;
    const lowest = program.column(0, -Infinity, Infinity);
    const gap = program.column(-price * PRICES.gap, 0, Infinity);
    const excess = program.column(-price * PRICES.excess, 0, binding ? 0 : Infinity);
    for (let form = 0; form < forms; form++) {
      const above: Terms = [...sum(form, (item) => values[item] / unit), [lowest, -1]];
      program.row(0, Infinity, above);
      program.row(-Infinity, 0, [...above, [gap, -1]]);
    }
    const allowed = columns.flatMap((_, form) => sum(form, (item) => (tolerance * base[item]) / (unit * forms)));
    program.row(0, Infinity, [...allowed, [excess, 1], [gap, -1]]);
  }

  const known = start?.flatMap((own, form) => sum(form, (item) => Number(own.includes(item))));
  const { status, values, iterations } = program.solve(highs, effort, known);
  return {
    status,
    iterations,
    forms: values && columns.map((own) => [...own].flatMap(([item, column]) => (values[column] > 0.5 ? item : []))),
  };
}

/** `columns` has each form's column for each item that it may hold. */
function limitOverlap(program: Program, { overlap, length }: Problem, columns: Map<number, number>[]): void {
  if (overlap >= length) return;
  if (overlap === 0) {
    for (const item of columns[0].keys())
      program.row(
        0,
        1,
        columns.map((own) => [own.get(item)!, 1]),
      );
    return;
  }
  columns.forEach((own, form) => {
    for (const other of columns.slice(0, form)) {
      const shared: Terms = [];
      for (const [item, column] of own) {
        const both = program.column(0, 0, 1);
        program.row(-Infinity, 1, [
          [column, 1],
          [other.get(item)!, 1],
          [both, -1],
        ]);
        shared.push([both, 1]);
      }
      program.row(0, overlap, shared);
    }
  });
}
