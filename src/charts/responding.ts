import * as Plot from '@observablehq/plot';
import type { Observation } from '../analysis/review/responding/person-page';
import type { Responding } from '../analysis/review/responding/responding';
import { ascendingOrder, range, take } from '../numeric/arrays';
import { COLOURS, FRAME } from './palette';
import { MOST_DOTS } from './trait-plots';

const colour = ({ inSet }: Observation): string => (inSet ? COLOURS.contrast : COLOURS.main);
const shape = ({ inSet }: Observation): string => (inSet ? 'triangle' : 'circle');
const radius = (count: number): number => (count > 80 ? 2.5 : 4);

/** Each score above or below the chance that was expected, from the person's easiest question to their hardest. */
export function scoresAgainstChance(observations: Observation[]): Plot.PlotOptions {
  const scored = observations.filter(({ score }) => !Number.isNaN(score)).sort((a, b) => b.chance - a.chance);
  const x = (_: Observation, at: number): number => at + 1;
  const title = ({ id, chance }: Observation): string => `${id}\nChance: ${Math.round(100 * chance)}%`;
  return {
    ...FRAME,
    inset: 6,
    x: { label: 'Questions, easiest first', ticks: [] },
    y: { label: 'Score, and its expected value', domain: [0, 1], ticks: 4, tickFormat: '.0%', grid: true },
    marks: [
      Plot.ruleX(scored, { x, y1: 'chance', y2: 'score', stroke: colour, strokeOpacity: 0.3 }),
      Plot.line(scored, { x, y: 'chance', stroke: COLOURS.ink }),
      Plot.dot(scored, { x, y: 'score', fill: colour, symbol: shape, r: radius(scored.length) }),
      Plot.tip(scored, Plot.pointerX({ x, y: 'score', title })),
    ],
  };
}

/** Seconds over those expected at the person's pace, in the order of the test. A hollow dot is a wrong answer. */
export function timesAgainstPace(observations: Observation[]): Plot.PlotOptions {
  const timed = observations.filter(({ seconds, expectedSeconds }) => seconds / expectedSeconds > 0);
  const y = ({ seconds, expectedSeconds }: Observation): number => seconds / expectedSeconds;
  const title = ({ id, seconds, expectedSeconds }: Observation): string =>
    `${id}\n${seconds.toFixed(0)} s, expected ${expectedSeconds.toFixed(0)} s`;
  return {
    ...FRAME,
    inset: 6,
    x: {
      label: 'Place in the test',
      ticks: 6,
      tickFormat: (place: number) => (Number.isInteger(place) ? `${place}` : ''),
    },
    y: {
      type: 'log',
      base: 2,
      label: 'Time, over that expected',
      ticks: 5,
      tickFormat: (ratio: number) => (ratio < 1 ? `1/${Math.round(1 / ratio)}` : `${ratio}×`),
    },
    marks: [
      Plot.areaY(timed, {
        x: 'place',
        y1: ({ usualRatio }: Observation) => 1 / usualRatio,
        y2: 'usualRatio',
        curve: 'step',
        fill: COLOURS.muted,
        fillOpacity: 0.12,
      }),
      Plot.ruleY([1], { stroke: COLOURS.rule }),
      Plot.dot(timed, {
        ...{ x: 'place', y, stroke: colour, fill: colour, symbol: shape, r: radius(timed.length) },
        fillOpacity: ({ score }: Observation) => Number(score >= 0.5),
      }),
      Plot.tip(timed, Plot.pointer({ x: 'place', y, title })),
    ],
  };
}

/** Every review score by rank, so that one can see whether the highest stand apart or only head an even slope. */
export function scoresByRank({ persons: { reviewScore }, reasons }: Responding): Plot.PlotOptions {
  const scored = range(reviewScore.length).filter((person) => !Number.isNaN(reviewScore[person]));
  const stride = Math.ceil((4 * scored.length) / MOST_DOTS);
  const order = ascendingOrder(Float32Array.from(take(reviewScore, scored), (score) => -score));
  const shown = Array.from(
    range(order.length).filter((above) => above < MOST_DOTS / 8 || above % stride === 0),
    (above) => {
      const person = scored[order[above]];
      return { rank: above + 1, reviewScore: reviewScore[person], flagged: reasons.has(person) };
    },
  );
  return {
    ...FRAME,
    inset: 6,
    x: {
      type: 'log',
      label: 'Rank',
      ticks: [1, 10, 100, 1000, 10_000, 100_000].filter((rank) => rank <= scored.length),
      tickFormat: (rank: number) => rank.toLocaleString('en'),
    },
    y: { label: 'Review score', zero: true, grid: true, ticks: 4 },
    marks: [
      Plot.dot(shown, {
        ...{ x: 'rank', y: 'reviewScore', r: radius(shown.length) },
        fill: ({ flagged }: (typeof shown)[number]) => (flagged ? COLOURS.contrast : COLOURS.main),
        symbol: ({ flagged }: (typeof shown)[number]) => (flagged ? 'triangle' : 'circle'),
      }),
    ],
  };
}
