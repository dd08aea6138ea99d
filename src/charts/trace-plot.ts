import * as Plot from '@observablehq/plot';
import type { Traces } from '../models/description';
import { COLOURS, FRAME } from './palette';

const CHAIN_COLOURS = [COLOURS.main, COLOURS.contrast, '#7a6fd0', COLOURS.muted];

/** The chains of one quantity: the value at `index` of the `count` in each of its rows. */
export function tracePlot(
  traces: Traces,
  quantity: string,
  label: string,
  index: number,
  count: number,
): Plot.PlotOptions {
  const { firstSweep, lastSweep } = traces;
  return {
    ...FRAME,
    x: { label: 'Draw', ticks: 4 },
    y: { label, grid: true, ticks: 5 },
    marks: traces.quantities[quantity].map((values, chain) => {
      const length = values.length / count;
      const points = Array.from({ length }, (_, point) => [
        firstSweep + ((point + 1) * (lastSweep - firstSweep)) / length,
        values[point * count + index],
      ]);
      return Plot.line(points, {
        stroke: CHAIN_COLOURS[chain % CHAIN_COLOURS.length],
        strokeWidth: 0.8,
        strokeOpacity: 0.7,
      });
    }),
  };
}
