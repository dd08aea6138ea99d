// Whether those who were behind the clock changed at the end, compared with the rest. In a fixed order the last items
// may simply be quick or hard, but that holds for everyone, so only such a difference between persons shows pressure.
import { take } from '../../../numeric/arrays';
import { studentTail } from '../../../numeric/distributions';
import { mean, quantiles, standardDeviation } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import type { Departures } from './departures';
import type { TestOrder } from './order';

const BEHIND_SHARE = 0.3;
const LAST_PART = 0.2;
const FEWEST = { answers: 8, persons: 4 };
/** From this part of the ceiling on, someone on course to pass `ON_COURSE` of it may have been hurrying. */
const [LATE, ON_COURSE] = [0.55, 0.97];

export interface Difference {
  value: number;
  /** Of a fall so large by chance. */
  chance: number;
}

export interface Change {
  /** In ln seconds and in score, from the first half of the test to its last fifth. */
  time: Difference;
  score: Difference;
}

export interface Endings {
  /** By person: whether they were among the slowest in the first half. */
  behind: boolean[];
  /** Their change, less that of the rest. Null with too few persons or items. */
  behindChange: Change | null;
  /** Everyone's change. Null in a fixed order, where it would be the items'. */
  cohortChange: Change | null;
}

export function compareEndings(order: TestOrder, departures: Departures, cohort: Int32Array): Endings {
  const { answered } = order;
  const persons = [...cohort].filter((person) => answered[person].length >= FEWEST.answers);
  const early = (values: Float64Array, person: number, keep: (row: number, step: number) => boolean): number =>
    mean(take(values, answered[person].subarray(0, answered[person].length / 2).filter(keep)));
  // Alternate answers say who was behind and what their pace was. The same ones would turn bad luck into a change.
  const lateness = new Float64Array(answered.length).fill(NaN);
  for (const person of persons)
    lateness[person] = departures.slowness[person] + early(departures.time, person, (_, step) => step % 2 === 0);
  const [edge] = quantiles(lateness, [1 - BEHIND_SHARE]);
  const behind = Array.from(lateness, (value) => value > edge);
  const changes = (values: Float64Array, group: number[]): number[] =>
    group
      .map((person) => {
        const last = answered[person].subarray(-Math.ceil(LAST_PART * answered[person].length));
        return mean(take(values, last)) - early(values, person, (_, step) => step % 2 === 1);
      })
      .filter(Number.isFinite);
  const changeOf = (group: number[], others?: number[]): Change | null => {
    if (Math.min(group.length, others?.length ?? Infinity) < FEWEST.persons) return null;
    const [time, score] = [departures.time, departures.score].map((values) =>
      differenceOf(changes(values, group), others && changes(values, others)),
    );
    return { time, score };
  };
  const [slow, others] = [true, false].map((is) => persons.filter((person) => behind[person] === is));
  return { behind, behindChange: changeOf(slow, others), cohortChange: order.fixed ? null : changeOf(persons) };
}

/** Welch's test, with the smaller group's degrees of freedom. */
function differenceOf(group: number[], others?: number[]): Difference {
  const groups = others ? [group, others] : [group];
  const value = mean(group) - (others ? mean(others) : 0);
  const error = Math.hypot(...groups.map((values) => standardDeviation(values) / Math.sqrt(values.length)));
  const freedom = Math.min(...groups.map(({ length }) => length)) - 1;
  return { value, chance: error > 0 ? studentTail(-value / error, freedom) : 0.5 };
}

/**
 * The rows that a person began late and on course to overrun. Choosing them by what came before, and not by their own
 * times, leaves the remaining times a fair sample, and catches a hurry too slight to see.
 */
export function rowsUnderPressure(
  { dataset: { responses } }: Basis,
  rows: Int32Array,
  test: number[],
  { usual }: Departures,
  ceiling: number,
): Int32Array {
  const whole = test.reduce((sum, item) => sum + (Math.exp(usual[item]) || 0), 0);
  let [elapsed, done] = [0, 0];
  for (const [step, row] of rows.entries()) {
    if (elapsed > LATE * ceiling && (elapsed * whole) / done > ON_COURSE * ceiling) return rows.subarray(step);
    if (!(responses.seconds[row] > 0)) continue;
    elapsed += responses.seconds[row];
    done += Math.exp(usual[responses.item[row]]);
  }
  return new Int32Array();
}
