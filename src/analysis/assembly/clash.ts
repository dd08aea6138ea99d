// Why there are no forms, and the nearest requests that have some.
import { relaxationsOf, type Change, type Constraint, type Relaxation } from './constraints';
import type { Pool } from './pool';
import type { AssemblyRequest } from './request';

type Verdict = 'found' | 'impossible' | 'unknown';
/** A `quick` trial finds only what a full search would, and proves less. */
export type Trial = (request: AssemblyRequest, quick: boolean) => Verdict;

export interface Remedy {
  changed: Constraint[];
  /** Forms were found for it. */
  request: AssemblyRequest;
}

export interface Clash {
  /** Whether no forms exist, as against none having been found. */
  proved: boolean;
  /** With the forms' number and length, these are enough to leave no answer. */
  constraints: Constraint[];
  /** Each works alone. */
  remedies: Remedy[];
}

export function explain(
  pool: Pool,
  asked: AssemblyRequest,
  proved: boolean,
  trial: Trial,
  onProgress: (soFar: Clash, done: number) => void,
): Clash {
  const relaxations = relaxationsOf(pool, asked);
  const works = (request: AssemblyRequest): boolean => trial(request, true) === 'found';
  // Whatever can be lifted without making way for an answer is no part of the clash.
  let rest = asked;
  const clashing = relaxations.filter(({ lift }) => {
    if (!lift) return false;
    const isNeeded = proved ? trial(lift(rest), false) !== 'impossible' : works(lift(rest));
    if (!isNeeded) rest = lift(rest);
    return isNeeded;
  });
  let clash: Clash = { proved, constraints: clashing.map(({ constraint }) => constraint), remedies: [] };
  // A change that works alone must touch every clash, and so this one.
  const suspects = relaxations.filter((own) => !own.lift || clashing.includes(own));
  for (const [at, relaxation] of suspects.entries()) {
    onProgress(clash, at / suspects.length);
    const request = nearest(relaxation, asked, works);
    if (request) clash = { ...clash, remedies: [...clash.remedies, { changed: [relaxation.constraint], request }] };
  }
  return clash.remedies.length > 0 ? clash : { ...clash, remedies: combined(relaxations, asked, works) };
}

/** By bisection, the first step of a ladder that works. */
function nearest(
  { ladders }: Relaxation,
  from: AssemblyRequest,
  works: (request: AssemblyRequest) => boolean,
): AssemblyRequest | null {
  const ladder = ladders.find((steps) => works(steps.at(-1)!(from)));
  if (!ladder) return null;
  let [failing, working] = [-1, ladder.length - 1];
  while (working - failing > 1) {
    // The answer is usually near, so the ladder is cut nearer its foot.
    const step = failing + Math.ceil((working - failing) / 3);
    if (works(ladder[step](from))) working = step;
    else failing = step;
  }
  return ladder[working](from);
}

/** For several clashes at once: lifts everything, and then restores each constraint as far as it will go. */
function combined(
  relaxations: Relaxation[],
  asked: AssemblyRequest,
  works: (request: AssemblyRequest) => boolean,
): Remedy[] {
  const order = relaxations
    .filter(({ lift, constraint }) => lift || constraint.kind === 'length')
    .toReversed()
    // Of all remedies, using faulty items is the last.
    .toSorted((a, b) => Number(b.constraint.kind === 'flagged') - Number(a.constraint.kind === 'flagged'));
  const changed: Constraint[] = [];
  let settled = asked;
  for (const [at, relaxation] of order.entries()) {
    const later = order.slice(at + 1).flatMap(({ lift }): Change[] => (lift ? [lift] : []));
    const worksSoFar = (request: AssemblyRequest): boolean => works(later.reduce((own, lift) => lift(own), request));
    if (worksSoFar(settled)) continue;
    const eased = nearest(relaxation, settled, worksSoFar) ?? relaxation.lift?.(settled);
    if (!eased || (relaxation.constraint.kind === 'flagged' && !worksSoFar(eased))) continue;
    changed.push(relaxation.constraint);
    settled = eased;
  }
  return changed.length > 0 && works(settled) ? [{ changed, request: settled }] : [];
}
