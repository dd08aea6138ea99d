// Which items to use, and in how many forms each. Adding up the forms' constraints takes away their symmetry, and
// leaves a linear programme of a few rows. Any set of forms satisfies it: so it bounds their information, and when it
// has no solution, no forms exist.
import type { Highs } from 'highs';
import type { Problem } from './problem';
import { Program, type Terms } from './program';

/** Against information, so high that the forms overrun only when even the quickest must. */
const OVERLOAD_PRICE = 1e4;

export interface Selection {
  /** By item. A few may be fractions. */
  uses: Float64Array;
  /** The items, the most worth having first, given what each takes of the topics and the time. */
  ranking: number[];
  /** No forms within the budget have a higher mean value. */
  bound: number;
  /** By how much the forms' mean load must exceed the budget. */
  overload: number;
}

/** `budget` is the load that one form may carry. Null when no forms exist, whatever their time. */
export function selectItems(highs: Highs, problem: Problem, budget: number): Selection | null {
  const { forms, length, overlap, value, quotas, time } = problem;
  // An item's r-th use is shared with its r − 1 earlier forms, and all the pairs of forms can share only so much.
  const sharing = (Math.min(overlap, length) * forms * (forms - 1)) / 2;
  let most = 1;
  while (most < forms && ((most + 1) * most) / 2 <= sharing) most++;
  const program = new Program();
  const required = new Set(problem.required);
  const all = [...value.keys()];
  const columns = all.map((item) =>
    Array.from({ length: most }, (_, use) => program.column(value[item], Number(!use && required.has(item)), 1)),
  );
  const terms = (items: number[], coefficient: (item: number, use: number) => number = () => 1): Terms =>
    items.flatMap((item) => columns[item].map((column, use): Terms[0] => [column, coefficient(item, use)]));
  const overload = program.column(-OVERLOAD_PRICE * forms, 0, Infinity);
  program.row(forms * length, forms * length, terms(all));
  program.row(
    0,
    sharing,
    terms(all, (_, use) => use),
  );
  for (const { members, least, most } of quotas) program.row(forms * least, forms * most, terms(members));
  if (time) program.row(-Infinity, forms * budget, [...terms(all, (item) => time.load[item]), [overload, -forms]]);

  const { status, values, reducedCosts, objective } = program.solve(highs);
  if (status === 'infeasible') return null;
  if (!values) throw new Error('HiGHS could not select the items.');
  return {
    uses: Float64Array.from(columns, (own) => own.reduce((sum, column) => sum + values[column], 0)),
    ranking: all.sort((a, b) => reducedCosts[columns[b][0]] - reducedCosts[columns[a][0]]),
    bound: objective / (forms * length),
    overload: values[overload],
  };
}
