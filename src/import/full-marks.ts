import { Question } from './choices';
import type { Draft } from './draft';
import { faultAt, quote } from './sheet';

/** So many marks of 1 out of more, and no other mark but 0, mean right and wrong. */
const ENOUGH_ONES = 10;

/** Turns marks into shares of their item's full marks, which become its points. Marks that never pass 1 are shares already. */
export function divideByFullMarks(draft: Draft): void {
  const { rows, items, marksFrom, context, name } = draft;
  if (!marksFrom) return;
  const { choices, known, notes } = context;
  if (isRightOrWrong(draft)) {
    for (const [item, full] of marksFrom) items[item].points = full;
    return notes.add('Sheets of 0 and 1 alone, where 1 earns an item’s full marks', name);
  }
  const highest = new Float64Array(items.length);
  const rowOfHighest = new Int32Array(items.length);
  for (let at = 0; at < rows.count; at++) {
    const [item, mark] = [rows.item[at], rows.mark[at]];
    if (mark > highest[item] && mark < Infinity) [highest[item], rowOfHighest[item]] = [mark, rows.row[at]];
  }
  const outOfMore = highest.some((mark, item) => mark > 1 && !marksFrom.has(item));
  const given = items.map(({ id }, item) => marksFrom.get(item) ?? (outOfMore ? known.get(id)?.points : 1));
  const unknown = [...items.keys()].filter((item) => given[item] === undefined && highest[item] > 1);
  const faultOf = (item: number, cause: string): Error =>
    faultAt({ name }, rowOfHighest[item], `${quote(items[item].id)} has a mark of ${highest[item]}, ${cause}`);
  if (unknown.length > 0 && !choices.fullMarks) {
    const code = /^9+$/.test(String(highest[unknown[0]])) ? '; if it is a code for no answer, empty those cells' : '';
    const cause = `and no file gives its full marks. If these are the options chosen, add an answer key; if they are times, add the scores${code}`;
    const columns = Object.fromEntries(unknown.map((item) => [items[item].id, 'ignore'] as const));
    const most = Math.max(...unknown.map((item) => highest[item]));
    throw new Question(faultOf(unknown[0], cause).message, [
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
    if (highest[item] > full) throw faultOf(item, `but is out of ${full}`);
    if (full === 1) return;
    items[item].points = full;
    notes.add('Items whose marks are divided by their full marks', `${items[item].id}: ${full}`);
  });
  for (let at = 0; at < rows.count; at++) rows.mark[at] /= fullMarks[rows.item[at]];
}

function isRightOrWrong({ rows, marksFrom }: Draft): boolean {
  if (!marksFrom?.size) return false;
  let ones = 0;
  for (let at = 0; at < rows.count; at++) {
    const mark = rows.mark[at];
    if (mark === 1) ones += Number((marksFrom.get(rows.item[at]) ?? 1) > 1);
    else if (mark !== 0 && Number.isFinite(mark)) return false;
  }
  return ones >= ENOUGH_ONES;
}
