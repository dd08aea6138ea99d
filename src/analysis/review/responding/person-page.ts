// One person's responses beside what their own ability and speed predict.
import { chanceAt } from '../../../models/plus/scoring';
import { mean } from '../../../numeric/summaries';
import type { Basis } from '../basis';
import { pacedLogSeconds, REACH_OF_90 } from './pace';
import type { Responding } from './responding';

/** A question is easy for a person at this chance. */
export const EASY = 0.75;

/** A missing figure is NaN. */
export interface Observation {
  id: string;
  /** Among the person's own responses, from 1. */
  place: number;
  inSet: boolean;
  chance: number;
  score: number;
  answer: string;
  seconds: number;
  /** The median at the person's pace, and the ratio to either end of its 90% interval. */
  expectedSeconds: number;
  usualRatio: number;
}

/** Of some of a person's responses. */
export interface Tally {
  answered: number;
  right: number;
  expectedRight: number;
  /** The geometric mean of observed over expected seconds. */
  timeRatio: number;
}

export interface PersonPage {
  person: number;
  observations: Observation[];
  /** The items that `inSet` marks: the suspect ones or those that look leaked, whichever fits the person better. */
  set: 'suspect' | 'leak' | null;
  tallies: Record<'suspect' | 'leak', [on: Tally, off: Tally]>;
  easy: Tally;
  /** Those outside their interval, of those that have one. */
  times: Record<'unusual' | 'known', number>;
}

export function personPage(basis: Basis, responding: Responding, person: number): PersonPage {
  const { items, responses, chosen } = basis.dataset;
  const { pace, suspectItems, leakedItems } = responding;
  const { chances } = responding.persons;
  const sets = { suspect: new Set(suspectItems), leak: new Set(leakedItems) };
  const byLeak = sets.leak.size > 0 && !(chances.suspect[person] < chances.leak[person]);
  const set = byLeak ? 'leak' : sets.suspect.size > 0 ? 'suspect' : null;
  const [rows, ability] = [basis.byPerson[person], basis.traits.ability!.value[person]];
  const observations = Array.from(rows, (row, at): Observation => {
    const item = responses.item[row];
    return {
      id: items[item].id,
      place: at + 1,
      inSet: !!set && sets[set].has(item),
      chance: chanceAt(basis.answers, item, ability),
      score: responses.correct[row],
      answer: chosen?.labels[item][chosen.ofResponse[row]] ?? '',
      seconds: responses.seconds[row],
      expectedSeconds: pace ? Math.exp(pacedLogSeconds(pace, ability || 0, person, item)) : NaN,
      usualRatio: pace ? Math.exp(REACH_OF_90 * pace.scale[item]) : NaN,
    };
  });
  const sides = (listed: Set<number>): [Tally, Tally] => {
    const side = (on: boolean): Tally =>
      tallyOf(observations.filter((_, at) => listed.has(responses.item[rows[at]]) === on));
    return [side(true), side(false)];
  };
  const timed = observations.filter((observation) => logRatio(observation) < Infinity);
  return {
    ...{ person, observations, set },
    tallies: { suspect: sides(sets.suspect), leak: sides(sets.leak) },
    easy: tallyOf(observations.filter(({ chance }) => chance >= EASY)),
    times: {
      known: timed.length,
      unusual: timed.filter((own) => Math.abs(logRatio(own)) > Math.log(own.usualRatio)).length,
    },
  };
}

function logRatio({ seconds, expectedSeconds }: Observation): number {
  return Math.log(seconds / expectedSeconds);
}

function tallyOf(observations: Observation[]): Tally {
  const scored = observations.filter(({ score }) => !Number.isNaN(score));
  return {
    answered: scored.length,
    right: scored.reduce((sum, { score }) => sum + score, 0),
    expectedRight: scored.reduce((sum, { chance }) => sum + chance, 0),
    timeRatio: Math.exp(mean(observations.map(logRatio))),
  };
}
