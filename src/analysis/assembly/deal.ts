import type { Forms, Problem } from './problem';
import type { Selection } from './selection';
import { Tally } from './tally';

/** Deals the selected items into full forms, each where it breaks the least. A few constraints may still be broken. */
export function deal(problem: Problem, { uses, ranking }: Selection): Forms {
  const tally = new Tally(problem);
  const forms: Forms = Array.from({ length: problem.forms }, () => []);
  const crowding = forms.map(() => new Int32Array(problem.quotas.length));
  const costOf = (form: number, item: number): number => {
    if (forms[form].length === problem.length || tally.holders[item].includes(form)) return Infinity;
    const alike = tally.quotasOf[item].reduce((sum, quota) => sum + crowding[form][quota], 0);
    const shared = tally.holders[item].reduce((sum, other) => sum + tally.sharedBy(form, other), 0);
    tally.add(form, item);
    const { faults } = tally;
    tally.remove(form, item);
    return 1e6 * (faults - tally.faults) + shared + alike + forms[form].length / problem.length;
  };
  const placeBest = (choices: [form: number, item: number][]): void => {
    const costs = choices.map(([form, item]) => costOf(form, item));
    const best = costs.reduce((least, cost, at) => (cost < costs[least] ? at : least), 0);
    if (costs[best] === Infinity) return;
    const [form, item] = choices[best];
    tally.add(form, item);
    forms[form].push(item);
    for (const quota of tally.quotasOf[item]) crowding[form][quota]++;
  };
  // The items with the least freedom go first.
  const whole = uses.map((own) => Math.floor(own + 1e-6));
  for (const item of ranking.toSorted(
    (a, b) => whole[b] - whole[a] || tally.quotasOf[b].length - tally.quotasOf[a].length,
  ))
    for (let use = 0; use < whole[item]; use++) placeBest(forms.map((_, form) => [form, item]));
  forms.forEach((own, form) => {
    while (own.length < problem.length) placeBest(ranking.map((item) => [form, item]));
  });
  return forms;
}
