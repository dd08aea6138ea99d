// The parts of a request that can give way, each with the ways in which it can.
import { isEligible, type Pool } from './pool';
import { hasNoMost, MATCHES, MOST_FORMS, RISKS, type AssemblyRequest, type Match } from './request';

export type Constraint =
  | { kind: 'forms' | 'length' | 'overlap' | 'minutes' | 'risk' }
  | { kind: 'include' | 'anchors' | 'exclude' | 'enemies' | 'flagged' }
  | { kind: 'topic'; topic: string }
  | { kind: 'tolerance'; match: Match };

export type Change = (request: AssemblyRequest) => AssemblyRequest;

export interface Relaxation {
  constraint: Constraint;
  /** Takes the constraint away. Null for the forms' number and length, and the risk, which belongs to the minutes. */
  lift: Change | null;
  /** Each ladder leads away from what was asked, the smallest change first. */
  ladders: Change[][];
}

const MOST_MINUTES = 1e5;
const MOST_TOLERANCE = 100;

export function relaxationsOf(pool: Pool, asked: AssemblyRequest): Relaxation[] {
  const { forms, length, overlap, minutes, risk, tolerances } = asked;
  const set =
    (part: Partial<AssemblyRequest>): Change =>
    (request) => ({ ...request, ...part });
  const found: Relaxation[] = [];
  const add = (constraint: Constraint, lift: Change | null, ...ladders: Change[][]): void =>
    void found.push({ constraint, lift, ladders: ladders.filter((ladder) => ladder.length > 0) });

  for (const match of MATCHES.filter((name) => name in tolerances)) {
    const to =
      (share?: number): Change =>
      (request) => {
        const others = Object.entries(request.tolerances).filter(([name]) => name !== match);
        return { ...request, tolerances: Object.fromEntries(share ? [...others, [match, share]] : others) };
      };
    add({ kind: 'tolerance', match }, to(), sharesAbove(tolerances[match]!, MOST_TOLERANCE).map(to));
  }
  if (minutes !== null) {
    add(
      { kind: 'minutes' },
      set({ minutes: null }),
      roundAbove(minutes, MOST_MINUTES).map((own) => set({ minutes: own })),
    );
    add(
      { kind: 'risk' },
      null,
      sharesAbove(risk, RISKS.most).map((own) => set({ risk: own })),
    );
  }
  for (const { topic, least, most } of asked.topics) {
    const to =
      (counts: { least?: number; most?: number }): Change =>
      (request) => ({
        ...request,
        topics: request.topics.map((own) => (own.topic === topic ? { ...own, ...counts } : own)),
      });
    const lift: Change = (request) => ({ ...request, topics: request.topics.filter((own) => own.topic !== topic) });
    const fewer = countFrom(Math.min(least, length + 1), 0).map((own) => to({ least: own }));
    const more =
      most < length ? countFrom(most, Math.min(length, pool.items.length)).map((own) => to({ most: own })) : [];
    add({ kind: 'topic', topic }, lift, fewer, more);
  }
  for (const kind of ['enemies', 'include', 'anchors', 'exclude'] as const) {
    const list: (string | string[])[] = asked[kind];
    // The last of a list give way first.
    const ladder = countFrom(list.length, 0).map((count) => set({ [kind]: list.slice(0, count) }));
    const sharesOnlyAnchors = kind === 'anchors' && overlap === list.length;
    if (list.length > 0) add({ kind }, ladder.at(-1)!, sharesOnlyAnchors ? ladder.map(sharingLess) : [], ladder);
  }
  if (pool.items.some((item) => !isEligible(item, asked.flagged)))
    add({ kind: 'flagged' }, set({ flagged: true }), [set({ flagged: true })]);
  const longest = Math.min(length, pool.items.length);
  if (forms > 1 && overlap < longest)
    add(
      { kind: 'overlap' },
      set({ overlap: length }),
      countFrom(overlap, longest).map((own) => set({ overlap: own })),
    );
  add(
    { kind: 'forms' },
    null,
    formsFor(asked).map((own) => set({ forms: own })),
  );
  add({ kind: 'length' }, null, lengthsFor(pool, asked).map(toLength));
  return found;
}

/** An anchor that goes takes its part of the overlap with it. */
function sharingLess(change: Change): Change {
  return (request) => {
    const changed = change(request);
    return { ...changed, overlap: request.overlap - request.anchors.length + changed.anchors.length };
  };
}

/** A topic that had only a least still has no most. */
function toLength(length: number): Change {
  return (request) => ({
    ...{ ...request, length },
    topics: request.topics.map((own) =>
      hasNoMost(own, request.length) ? { ...own, most: Math.max(own.most, length) } : own,
    ),
  });
}

/** Fewer forms, down to what the included items need; or if those need more than were asked for, just that. */
function formsFor(asked: AssemblyRequest): number[] {
  const { everywhere, somewhere } = listedIn(asked);
  const fewest = somewhere ? Math.ceil(somewhere / Math.max(0, asked.length - everywhere)) : 1;
  if (fewest > MOST_FORMS) return [];
  return fewest > asked.forms ? [fewest] : countFrom(asked.forms, fewest);
}

function listedIn({ include, anchors }: AssemblyRequest): { everywhere: number; somewhere: number } {
  const everywhere = new Set(anchors).size;
  return { everywhere, somewhere: new Set([...include, ...anchors]).size - everywhere };
}

/** Shorter forms, down to what the listed items need; or if those need more than was asked, just that. */
function lengthsFor({ items }: Pool, asked: AssemblyRequest): number[] {
  const { forms, length, topics } = asked;
  const { everywhere, somewhere } = listedIn(asked);
  const shortest = Math.max(
    1,
    topics.reduce((sum, { least }) => sum + least, 0),
    everywhere + Math.ceil(somewhere / forms),
  );
  return shortest > length ? [shortest] : countFrom(Math.max(shortest, Math.min(length, items.length + 1)), shortest);
}

/** The whole numbers after `from`, up or down to `to`. */
function countFrom(from: number, to: number): number[] {
  return Array.from({ length: Math.abs(to - from) }, (_, step) => from + Math.sign(to - from) * (step + 1));
}

/** Tenths up to ten, then whole numbers up to 300, then steps of about a tenth. */
function roundAbove(from: number, to: number): number[] {
  const values = [];
  for (
    let tenths = 1;
    tenths <= 10 * to;
    tenths += tenths < 100 ? 1 : tenths < 3000 ? 10 : 100 * Math.round(tenths / 1000)
  )
    if (tenths > 10 * from + 1e-9) values.push(tenths / 10);
  return values;
}

function sharesAbove(from: number, to: number): number[] {
  return roundAbove(100 * from, 100 * to).map((percent) => percent / 100);
}
