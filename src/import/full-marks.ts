import { Question } from './choices';
import type { Draft } from './draft';
import { faultAt, quote } from './sheet';

/** Turns marks into shares of their item's full marks, which become its points. Marks that never pass 1 are shares already. */
export function divideByFullMarks({ rows, items, marksFrom, context, name }: Draft): void {
  if (!marksFrom) return;
  const { choices, known, notes } = context;
  const highest = new Float64Array(items.length);
  const rowOfHighest = new Int32Array(items.length);
  for (let at = 0; at < rows.count; at++) {
    const [item, mark] = [rows.item[at], rows.mark[at]];
    if (mark > highest[item] && mark < Infinity) [highest[item], rowOfHighest[item]] = [mark, rows.row[at]];
  }
  const outOfMore = highest.some((mark, item) => mark > 1 && !marksFrom.has(item));
  const given = items.map(({ id }, item) => marksFrom.get(item) ?? (outOfMore ? known.get(id)?.points : 1));
  const unknown = [...items.keys()].filter((item) => given[item] === undefined && highest[item] > 1);
  const mark = (item: number): string => `${quote(items[item].id)} has a mark of ${highest[item]}`;
  if (unknown.length > 0 && !choices.fullMarks) {
    const cause = `${mark(unknown[0])}, and no file gives its full marks. If these are the options chosen, add an answer key; if they are times, add the scores`;
    const columns = Object.fromEntries(unknown.map((item) => [items[item].id, 'ignore'] as const));
    const most = Math.max(...unknown.map((item) => highest[item]));
    throw new Question(faultAt({ name }, rowOfHighest[unknown[0]], cause).message, [
      { label: 'Each question is out of its highest mark', choices: { fullMarks: 'highest' } },
      { label: `Every question is out of ${most}`, choices: { fullMarks: most } },
      ...(rows.attempt && unknown.length <= items.length / 4
        ? [{ label: `Leave out ${Object.keys(columns).slice(0, 5).join(', ')}`, choices: { columns } }]
        : []),
    ]);
  }
  const fullMarks = items.map(({ id }, item) => {
    if (given[item] !== undefined || !choices.fullMarks) return given[item] ?? 1;
    context.applied.fullMarks = choices.fullMarks;
    const assumed = choices.fullMarks === 'highest' ? Math.max(1, highest[item]) : choices.fullMarks;
    notes.add('Items whose full marks are assumed', `${id}: ${assumed}`);
    return assumed;
  });
  fullMarks.forEach((full, item) => {
    if (highest[item] > full) throw faultAt({ name }, rowOfHighest[item], `${mark(item)}, but is out of ${full}`);
    if (full === 1) return;
    items[item].points = full;
    notes.add('Items whose marks are divided by their full marks', `${items[item].id}: ${full}`);
  });
  for (let at = 0; at < rows.count; at++) rows.mark[at] /= fullMarks[rows.item[at]];
}
