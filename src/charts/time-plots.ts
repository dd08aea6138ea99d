import * as Plot from '@observablehq/plot';
import type { Stretch } from '../analysis/review/timing/by-position';
import type { Need } from '../analysis/review/timing/need';
import { overrun } from '../analysis/review/timing/overrun';
import type { Timing } from '../analysis/review/timing/timing';
import { quantiles } from '../numeric/summaries';
import { COLOURS, FRAME } from './palette';
import { traitHistogram } from './trait-plots';

const CURVE_POINTS = 120;
const DASHES = '5 4';
export const asPercent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** In minutes: the limits that are worth trying. */
export function minutesSpan({ totals, nearlyAll }: Need): [least: number, most: number] {
  const [least, most] = quantiles(totals, [0.01, 0.98]);
  return [(0.9 * least) / 60, (1.1 * Math.max(most, nearlyAll.value)) / 60];
}

export function totalsPlot({ cohort, persons }: Timing, need: Need): Plot.PlotOptions {
  const totals = Array.from(cohort, (person) => persons.seconds[person] / 60).filter(Number.isFinite);
  const plot = traitHistogram(
    totals,
    { label: 'Minutes', value: (total) => total, limit: minutesSpan(need)[1] },
    'Students',
  );
  const rule = Plot.ruleX([need.most.value / 60], {
    stroke: COLOURS.contrast,
    strokeWidth: 2,
    strokeDasharray: DASHES,
  });
  return { ...plot, marks: [plot.marks, rule] };
}

export function overrunPlot(need: Need, limit: number | null): Plot.PlotOptions {
  const [least, most] = minutesSpan(need);
  const at = (minutes: number) => ({ minutes, ...overrun(need, 60 * minutes) });
  const curve = Array.from({ length: CURVE_POINTS + 1 }, (_, step) =>
    at(least + ((most - least) * step) / CURVE_POINTS),
  );
  const chosen = limit !== null && limit >= least && limit <= most ? [at(limit)] : [];
  return {
    ...FRAME,
    x: { label: 'Limit in minutes', ticks: 5 },
    y: { label: 'Would overrun', domain: [0, 1], grid: true, ticks: 5, tickFormat: asPercent },
    marks: [
      Plot.areaY(curve, { x: 'minutes', y1: 'low', y2: 'high', fill: COLOURS.main, fillOpacity: 0.16 }),
      Plot.line(curve, { x: 'minutes', y: 'value', stroke: COLOURS.main, strokeWidth: 2 }),
      Plot.ruleX(chosen, { x: 'minutes', stroke: COLOURS.contrast }),
      Plot.dot(chosen, { x: 'minutes', y: 'value', r: 5, fill: COLOURS.contrast }),
    ],
  };
}

export function lossesPlot(positions: Stretch[]): Plot.PlotOptions {
  const highest = Math.max(0.1, ...positions.flatMap(({ notReached, rapid }) => [notReached, rapid || 0]));
  return alongTest(positions, 'notReached', 'rapid', { label: 'Students', domain: [0, highest] }, 0);
}

export function pacePlot(positions: Stretch[]): Plot.PlotOptions {
  const all = positions.flatMap(({ timeBehind, timeOthers }) => [timeBehind, timeOthers]).filter(Number.isFinite);
  const domain = [Math.min(0.5, ...all), Math.max(1.5, ...all)];
  return alongTest(positions, 'timeOthers', 'timeBehind', { label: 'Time, of their early pace', domain }, 1);
}

/** One line is dashed, so that a print in grey tells the two apart. */
function alongTest(
  positions: Stretch[],
  solid: keyof Stretch,
  dashed: keyof Stretch,
  y: Plot.ScaleOptions,
  level: number,
): Plot.PlotOptions {
  const x = ({ first, last }: Stretch): number => (first + last) / 2;
  return {
    ...FRAME,
    x: { label: 'Position in the test', ticks: 6, tickFormat: (place: number) => (place % 1 ? '' : String(place)) },
    y: { ...y, nice: true, grid: true, ticks: 4, tickFormat: asPercent },
    marks: [
      Plot.ruleY([level], { stroke: COLOURS.rule }),
      Plot.line(positions, { x, y: solid, stroke: COLOURS.main, strokeWidth: 2 }),
      Plot.line(positions, { x, y: dashed, stroke: COLOURS.contrast, strokeWidth: 2, strokeDasharray: DASHES }),
    ],
  };
}
