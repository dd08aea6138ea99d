// A cohort's pace: the times that its persons needed where those are known, and a model of them everywhere else.
import type { Factors } from '../../../models/plus/factors';
import { range } from '../../../numeric/arrays';
import { hashOf } from '../../../numeric/random';
import type { Basis } from '../basis';
import { MOST_MULTIPLE, poolResiduals, type ResidualPool } from './residual-pool';

/** A time this long, and far beyond its typical one, holds a break. */
const BREAK_SECONDS = 900;

export interface Pace {
  basis: Basis;
  factors: Factors & { times: NonNullable<Factors['times']> };
  /** By response. NaN where the time is missing, or is not what the person needed. */
  seconds: Float64Array;
  residuals: ResidualPool;
  /** The timed persons whom a limit binds, which leaves out those with extra time. Shuffled by their ids. */
  cohort: Int32Array;
}

/** Null for an exam without times. */
export function learnPace(basis: Basis): Pace | null {
  const { dataset, factors, anchor, byPerson } = basis;
  if (!factors.times) return null;
  const seconds = dataset.responses.seconds.map((time, row) =>
    time > BREAK_SECONDS && time > MOST_MULTIPLE * Math.exp(anchor.logSeconds[row]) ? NaN : time,
  );
  const timed = range(byPerson.length).filter((person) => byPerson[person].some((row) => seconds[row] > 0));
  const bound = timed.filter((person) => !dataset.roster?.extraTime[person]);
  const hashes = dataset.persons.map(hashOf);
  return {
    ...{ basis, seconds, factors: { ...factors, times: factors.times } },
    residuals: poolResiduals(anchor, seconds),
    cohort: (bound.length ? bound : timed).sort((a, b) => hashes[a] - hashes[b]),
  };
}
