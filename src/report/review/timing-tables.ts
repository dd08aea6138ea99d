// The persons whom time concerned, and the columns that time adds to the review's files.
import type { Review } from '../../analysis/review/review';
import type { TimeColumns } from '../../analysis/review/timing/timing';
import type { Records } from '../csv';
import { count, fixed, percent } from '../format';
import type { RowColumn } from './column';

/** With less effort, a score says little about what the person knows. */
const LEAST_EFFORT = 0.9;

export interface TimeRow extends Record<keyof TimeColumns, number> {
  id: string;
  person: number;
  /** Why they are listed. */
  reason: string;
}

const tenths = (value: number): string => fixed(value, 1);

const TIME_COLUMNS: RowColumn<TimeRow>[] = [
  { label: 'Student', value: ({ id }) => id },
  { label: 'Why', value: ({ reason }) => reason },
  { label: 'Not reached', value: ({ notReached }) => notReached, format: count },
  { label: 'Rushed', value: ({ rushed }) => rushed, format: count },
  { label: 'Effort', value: ({ effort }) => effort, format: percent },
  { label: 'Minutes', value: ({ seconds }) => seconds / 60, format: tenths },
  { label: 'Needed', value: ({ needed }) => needed / 60, format: tenths },
];

/** The last four need times. */
export function timeColumnsOf({ timing }: Review): RowColumn<TimeRow>[] {
  return timing.need ? TIME_COLUMNS : TIME_COLUMNS.slice(0, -4);
}

export const TIME_TABLE_NOTE =
  'Effort is the share of answers that were not rapid guesses. Needed is the minutes for the whole test at the student’s unhurried pace.';

/** Those who lost the most questions come first. */
export function personsConcerned({ persons, timing, extraTime }: Review): TimeRow[] {
  const { seconds, needed, effort, notReached, rushed, ranOut, beyondCeiling } = timing.persons;
  const rows = persons.flatMap((id, person) => {
    const reasons: [boolean, string][] = [
      [extraTime[person], 'Has extra time'],
      [beyondCeiling[person], 'Past the limit'],
      [ranOut[person] && seconds[person] > 0, 'Ran out of time'],
      [notReached[person] > 0, 'Did not finish'],
      [rushed[person] > 0, 'Rushed the end'],
      [effort[person] < LEAST_EFFORT, 'Many guesses'],
    ];
    const reason = reasons.find(([holds]) => holds)?.[1];
    if (!reason) return [];
    const times = { seconds: seconds[person], needed: needed[person], effort: effort[person] };
    return [{ id, person, reason, ...times, notReached: notReached[person], rushed: rushed[person] }];
  });
  const lost = (row: TimeRow): number => row.notReached + (row.rushed || 0);
  return rows.sort((a, b) => lost(b) - lost(a) || b.seconds - a.seconds || (a.id < b.id ? -1 : 1));
}

export function timeRecords({ seconds, needed, effort, notReached, rushed }: TimeColumns): Records {
  return Array.from(seconds, (own, at) => ({
    minutes: own / 60,
    minutesNeeded: needed[at] / 60,
    effort: effort[at],
    notReached: notReached[at],
    rushed: rushed[at],
  }));
}
