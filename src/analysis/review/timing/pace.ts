// A cohort's pace: the times that its persons needed where those are known, and a model of them everywhere else.
import { FactorFit } from '../../../models/plus/factor-fit';
import { anchorAt, type Factors } from '../../../models/plus/factors';
import { concatenate } from '../../../numeric/arrays';
import type { Basis } from '../basis';
import { MOST_MULTIPLE, poolResiduals, type ResidualPool } from './residual-pool';
import { findShortage, unhurriedSeconds } from './shortage';

/** A time this long, and far beyond its typical one, holds a break. */
const BREAK_SECONDS = 900;
/** With more than this share of the times set aside, the factors have learnt the hurry, and are fitted without it. */
const REFIT_SHARE = 0.01;
const REFIT = { mostSweeps: 40, tolerance: 0.005 };
/** More residuals than this would add only the time to sort them. */
const POOLED_TIMES = 100_000;

export interface Pace {
  basis: Basis;
  factors: Factors & { times: NonNullable<Factors['times']> };
  /** By response. NaN where the time is missing, or is not what the person needed. */
  seconds: Float64Array;
  /** How many recorded times that leaves out. */
  setAside: number;
  residuals: ResidualPool;
  /** The timed persons whom a limit binds, which leaves out those with extra time. In the order of their fingerprints. */
  cohort: Int32Array;
}

/** Null for an exam without times. */
export function learnPace(basis: Basis, shortage = findShortage(basis)): Pace | null {
  const { dataset, byPerson, fingerprints } = basis;
  const seconds = unhurriedSeconds(basis, shortage).map((time, row) =>
    time > BREAK_SECONDS && time > MOST_MULTIPLE * Math.exp(basis.anchor.logSeconds[row]) ? NaN : time,
  );
  const cohort = shortage.cohort.filter((person) => byPerson[person].some((row) => seconds[row] > 0));
  if (cohort.length === 0) return null;
  const [recorded, kept] = [dataset.responses.seconds, seconds].map((times) =>
    times.reduce((count, time) => count + Number(time > 0), 0),
  );
  let { factors, anchor } = basis;
  if (recorded - kept > REFIT_SHARE * recorded) {
    const correct = dataset.responses.correct.map((score, row) =>
      dataset.responses.seconds[row] > 0 && !seconds[row] ? NaN : score,
    );
    const fit = new FactorFit({ ...dataset, responses: { ...dataset.responses, correct, seconds } });
    fit.run(REFIT);
    factors = fit.factors();
    anchor = anchorAt(factors, dataset.responses);
  }
  cohort.sort((a, b) => fingerprints[a] - fingerprints[b]);
  const donors = cohort.subarray(0, Math.ceil((cohort.length * POOLED_TIMES) / kept));
  return {
    ...{ basis, seconds, cohort, setAside: recorded - kept, factors: { ...factors, times: factors.times! } },
    residuals: poolResiduals(anchor, seconds, concatenate(Array.from(donors, (person) => byPerson[person]))),
  };
}
