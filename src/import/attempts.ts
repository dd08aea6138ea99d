// Which of a person's attempts counts.
import type { Draft } from './draft';

/** Sets `dropped` for the other attempts among one person's responses, which are in the file's order. */
export function chooseAttempts(draft: Draft): (own: Int32Array, dropped: Uint8Array) => void {
  const { rows, items, context, persons } = draft;
  const rule = context.choices.attempts ?? 'first';
  const leaveOut = (example: string): void => {
    context.applied.attempts = rule;
    context.notes.add(`Repeated attempts, left out in favour of the ${rule}`, example);
  };
  const answered = (at: number): boolean => Number.isFinite(rows.mark[at]);
  /** An attempt with an answer beats one without, whatever the rule. */
  const prefers = (later: Attempt, held: Attempt): boolean => {
    if (later.answered !== held.answered) return later.answered;
    if (rule === 'best' && later.marks !== held.marks) return later.marks > held.marks;
    return rule === 'last' ? !(later.order < held.order) : later.order < held.order;
  };
  const attemptAt = (at: number): Attempt => ({
    order: rows.attempt?.[at] ?? NaN,
    answered: answered(at),
    marks: answered(at) ? rows.mark[at] * items[rows.item[at]].points : 0,
    at,
  });

  if (draft.wholeAttempts)
    return (own, dropped) => {
      if (own.every((at) => rows.attempt![at] === rows.attempt![own[0]])) return;
      const attempts = new Map<number, Attempt>();
      for (const at of own) {
        const part = attemptAt(at);
        const sum = attempts.get(part.order);
        if (sum) [sum.answered, sum.marks] = [sum.answered || part.answered, sum.marks + part.marks];
        else attempts.set(part.order, part);
      }
      const kept = [...attempts.values()].reduce((held, later) => (prefers(later, held) ? later : held));
      for (const { at } of attempts.values())
        if (at !== kept.at) leaveOut(`${persons.names[rows.person[at]]} in row ${rows.row[at]}`);
      for (const at of own) dropped[at] = Number(rows.attempt![at] !== kept.order);
    };

  const heldAt = new Int32Array(items.length).fill(-1);
  return (own, dropped) => {
    for (let index = 0; index < own.length; index++) {
      const at = own[index];
      const held = heldAt[rows.item[at]];
      const repeats = held >= 0 && rows.person[held] === rows.person[at];
      const replaces = !repeats || prefers(attemptAt(at), attemptAt(held));
      if (replaces) heldAt[rows.item[at]] = at;
      if (!repeats) continue;
      dropped[replaces ? held : at] = 1;
      leaveOut(`row ${rows.row[replaces ? held : at]}`);
    }
  };
}

interface Attempt {
  /** NaN leaves the order to the file. */
  order: number;
  answered: boolean;
  marks: number;
  /** Its first response. */
  at: number;
}
