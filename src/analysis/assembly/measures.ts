// The sums that are matched across forms, and the merit of a set of forms.
import { whereReaches } from '../../numeric/bisection';
import { mean } from '../../numeric/summaries';
import { chanceAt, informationAt, overCohort, wantedInformation } from './curves';
import type { Pool, PoolItem } from './pool';
import type { Forms, Problem } from './problem';
import { toleranceOf, type AssemblyRequest, type Match } from './request';

const MATCHED_ABILITIES = [-2, -1, 0, 1, 2];
/** A pass mark that hardly anyone reaches, or misses, is taken to be here. */
export const FURTHEST_PASS = 3;
/** The share of the information that is given up to narrow a match's gaps by its aim: at all, and more beyond the aim. */
export const PRICES = { gap: 0.004, excess: 0.04 };
/** Where there is next to no information, a gap is priced against this share of the information where there is most. */
const LEAST_INFORMATION = 0.25;

export interface Measure {
  match: Match;
  values: Float64Array;
  /** What a form adds up to in these, on average, times `tolerance` is the gap that is allowed between forms. */
  base: Float64Array;
  tolerance: number;
  /** Whether the user set the tolerance, so that it must be met. */
  binding: boolean;
  /** The gap that would be allowed between forms of the best items. */
  unit: number;
  /** Its share of its match. */
  weight: number;
}

/** Where a student is expected to earn the pass mark on the whole bank. */
export function passAbility({ items }: Pool, passMark: number): number {
  const answered = items.filter(({ predicted }) => !predicted);
  const marks = (share: (item: PoolItem) => number): number =>
    answered.reduce((sum, item) => sum + item.points * share(item), 0);
  const earned = (ability: number): number => marks((item) => chanceAt(item.curves, ability));
  return whereReaches(
    earned,
    marks(() => passMark),
    FURTHEST_PASS,
  );
}

export function measuresOf(
  pool: Pool,
  items: PoolItem[],
  request: AssemblyRequest,
): Pick<Problem, 'value' | 'measures'> {
  const column = (of: (item: PoolItem) => number): Float64Array => Float64Array.from(items, of);
  const pass = request.passMark === null ? null : passAbility(pool, request.passMark);
  const abilities = pass === null ? MATCHED_ABILITIES : [...MATCHED_ABILITIES, pass];
  const information = abilities.map((ability) => column(({ curves }) => informationAt(curves, ability)));
  const wanted = column(({ curves }) => wantedInformation(curves, pass));
  const best = [...wanted.keys()].sort((a, b) => wanted[b] - wanted[a]).slice(0, request.forms * request.length);
  const usual = (values: Float64Array): number => mean(best.map((item) => values[item]));
  const points = column((item) => item.points);
  const columns: Record<Match, Float64Array[]> = {
    information,
    score: [
      column((item) => item.points * overCohort((ability) => chanceAt(item.curves, ability))),
      ...abilities.map((ability) => column((item) => item.points * chanceAt(item.curves, ability))),
      ...(points.some((own) => own !== points[0]) ? [points] : []),
    ],
    time: pool.hasSeconds ? [column(({ seconds }) => seconds.mean)] : [],
    variance: pool.totals ? [column(({ seconds }) => seconds.variance), column(({ seconds }) => seconds.spread)] : [],
  };
  const floor = LEAST_INFORMATION * Math.max(...information.map(usual));
  const measures = (Object.keys(columns) as Match[]).flatMap((match) =>
    columns[match].map((values, at): Measure => {
      const base = match === 'score' ? points : values;
      // A spread enters the variance squared, which doubles its gaps.
      const tolerance = toleranceOf(request, match) / (match === 'variance' && at === 1 ? 2 : 1);
      const level = Math.max(usual(base), match === 'information' ? floor : 0) || 1;
      return {
        ...{ match, values, base, tolerance, binding: match in request.tolerances },
        ...{ unit: tolerance * request.length * level, weight: 1 / columns[match].length },
      };
    }),
  );
  const scale = usual(wanted) || 1;
  return { value: wanted.map((own) => own / scale), measures };
}

/** What a measure's widest gap takes from the merit, given what is allowed. Both are in its units. */
export function priceOf({ binding, weight }: Measure, gap: number, allowed: number): number {
  if (binding) return gap > allowed + 1e-9 ? Infinity : 0;
  return weight * (PRICES.gap * gap + PRICES.excess * Math.max(0, gap - allowed));
}

/** The widest gap between two forms, and the mean of the forms' bases. */
export function gapOf({ values, base }: Measure, forms: Forms): { gap: number; level: number } {
  const sums = (column: Float64Array): number[] => forms.map((form) => sumOver(form, column));
  return { gap: Math.max(...sums(values)) - Math.min(...sums(values)), level: mean(sums(base)) };
}

export function meanValue({ value }: Problem, forms: Forms): number {
  return mean(forms.flat().map((item) => value[item]));
}

/** The forms' information, less the price of their gaps. It is −∞ when a tolerance is broken. */
export function meritOf(problem: Problem, forms: Forms): number {
  return problem.measures.reduce(
    (merit, measure) => {
      const { gap, level } = gapOf(measure, forms);
      return merit - priceOf(measure, gap / measure.unit, (measure.tolerance * level) / measure.unit);
    },
    meanValue(problem, forms),
  );
}

export function sumOver(form: number[], values: Float64Array): number {
  return form.reduce((sum, item) => sum + values[item], 0);
}
