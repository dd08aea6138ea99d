// What an assembly gives: forms with their figures, or the clash that leaves none. Plain data.
import { variance } from '../../numeric/summaries';
import { shareOver } from '../review/timing/overrun';
import type { Clash } from './clash';
import { chanceAt, informationAt, overCohort, wantedInformation } from './curves';
import { gapOf, passAbility } from './measures';
import type { Pool, PoolItem } from './pool';
import { neededAt, type Forms, type Problem } from './problem';
import { toleranceOf, type AssemblyRequest, type Match } from './request';

const CURVE_ABILITIES = Array.from({ length: 61 }, (_, at) => (at - 30) / 10);

export interface FormItem extends Omit<PoolItem, 'curves' | 'seconds'> {
  shareCorrect: number;
  /** Overall, or at the pass mark. */
  information: number;
  meanSeconds: number;
}

export interface Form {
  /** In the bank's order. */
  items: FormItem[];
  marks: number;
  information: number;
  /** The shares of the marks that the cohort is expected to earn, and a student at the pass mark (or NaN). */
  score: number;
  passScore: number;
  curve: { ability: number; information: number; score: number }[];
  /** Like the rest of the times' figures, NaN where it is not known. */
  meanSeconds: number;
  secondsSd: number;
  /** What all but the accepted share of students finish within, and the share who overrun the limit. */
  neededSeconds: number;
  overrun: number;
  /** Equally likely total seconds, in ascending order. */
  totals: Float64Array | null;
}

export interface Answer {
  forms: Form[];
  /** The widest gap between two forms, on its tolerance's scale. */
  gaps: Partial<Record<Match, number>>;
  /** The forms' information, as a share of the most that even unmatched forms could have. */
  shareOfBound: number;
  /** Whether HiGHS proved that there are none better. */
  proved: boolean;
  passAbility: number | null;
}

interface Circumstances {
  request: AssemblyRequest;
  /** How many items the forms could draw on, and how many of those are forecast from their text. */
  usable: number;
  predicted: number;
  /** The ids of the items that stayed out on the review's advice, and of those that have no figures. */
  flagged: string[];
  unusable: string[];
  notes: string[];
}

export type Assembled = Circumstances & Answer;
export type Clashed = Circumstances & { clash: Clash };
export type Outcome = Assembled | Clashed;

export function circumstancesOf(pool: Pool, { items }: Problem, request: AssemblyRequest): Circumstances {
  const usable = new Set(items);
  const left = pool.items.filter((item) => !usable.has(item) && !request.exclude.includes(item.id));
  return {
    ...{ request, usable: items.length, predicted: items.filter(({ predicted }) => predicted).length },
    ...{ flagged: left.map(({ id }) => id), unusable: [...pool.unusable.keys()], notes: pool.notes },
  };
}

export function describeForms(
  pool: Pool,
  problem: Problem,
  request: AssemblyRequest,
  forms: Forms,
): Pick<Answer, 'forms' | 'gaps' | 'passAbility'> {
  const gaps: Answer['gaps'] = {};
  for (const measure of forms.length > 1 ? problem.measures : []) {
    const { gap, level } = gapOf(measure, forms);
    const scaled = gap && (toleranceOf(request, measure.match) * gap) / (measure.tolerance * level);
    gaps[measure.match] = Math.max(gaps[measure.match] ?? 0, scaled);
  }
  const pass = request.passMark === null ? null : passAbility(pool, request.passMark);
  const sorted = forms.map((form) => form.toSorted((a, b) => a - b).map((item) => problem.items[item]));
  return { gaps, passAbility: pass, forms: sorted.map((items) => describeForm(pool, items, request, pass)) };
}

function describeForm(pool: Pool, items: PoolItem[], { minutes, risk }: AssemblyRequest, pass: number | null): Form {
  const sum = (of: (item: PoolItem) => number): number => items.reduce((total, item) => total + of(item), 0);
  const marks = sum(({ points }) => points);
  const scoreAt = (ability: number): number => sum(({ points, curves }) => points * chanceAt(curves, ability)) / marks;
  const wanted = ({ curves }: PoolItem): number => wantedInformation(curves, pass);
  const totals = pool.totals?.(items) ?? null;
  return {
    items: items.map((item) => {
      const { curves, seconds, ...details } = item;
      const shareCorrect = overCohort((ability) => chanceAt(curves, ability));
      return { ...details, shareCorrect, information: wanted(item), meanSeconds: seconds.mean };
    }),
    ...{ marks, totals, information: sum(wanted), score: overCohort(scoreAt) },
    passScore: pass === null ? NaN : scoreAt(pass),
    curve: CURVE_ABILITIES.map((ability) => ({
      ...{ ability, score: scoreAt(ability) },
      information: sum(({ curves }) => informationAt(curves, ability)),
    })),
    meanSeconds: sum(({ seconds }) => seconds.mean),
    secondsSd: totals ? Math.sqrt(variance(totals)) : NaN,
    neededSeconds: totals ? neededAt(totals, risk) : NaN,
    overrun: totals && minutes !== null ? shareOver(totals, 60 * minutes) : NaN,
  };
}
