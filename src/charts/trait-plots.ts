import * as Plot from '@observablehq/plot';
import { COLOURS, FRAME } from './palette';

/** More dots than this would hold up the page, and show nothing more. */
export const MOST_DOTS = 2000;

export interface Axis<Row> {
  label: string;
  value: (row: Row) => number;
  /** Values beyond ± this are drawn at it. */
  limit?: number;
}

function position<Row>({ value, limit = Infinity }: Axis<Row>): (row: Row) => number {
  return (row) => Math.max(-limit, Math.min(limit, value(row)));
}

export function traitScatter<Row extends { id: string }>(
  rows: Row[],
  x: Axis<Row>,
  y: Axis<Row>,
  selected: Row | null,
): Plot.PlotOptions {
  const known = rows.filter((row) => !Number.isNaN(x.value(row) + y.value(row)));
  const shown = known.filter((_, index) => index % Math.ceil(known.length / MOST_DOTS) === 0);
  const place = { x: position(x), y: position(y) };
  const title = (row: Row): string =>
    `${row.id}\n${x.label}: ${x.value(row).toFixed(2)}\n${y.label}: ${y.value(row).toFixed(2)}`;
  return {
    ...FRAME,
    inset: 8,
    grid: true,
    x: { label: x.label, ticks: 7 },
    y: { label: y.label, ticks: 6 },
    marks: [
      Plot.dot(shown, {
        ...place,
        r: shown.length > 500 ? 2.2 : 3.5,
        fill: COLOURS.main,
        fillOpacity: shown.length > 100 ? 0.5 : 0.75,
      }),
      Plot.dot(selected ? [selected] : [], {
        ...place,
        r: 6,
        fill: COLOURS.contrast,
        stroke: 'var(--surface)',
        strokeWidth: 2,
      }),
      Plot.tip(shown, Plot.pointer({ ...place, title })),
    ],
  };
}

export function countAxis(label: string): Plot.ScaleOptions {
  const tickFormat = (count: number): string => (Number.isInteger(count) ? count.toLocaleString('en') : '');
  return { label, grid: true, ticks: 4, tickFormat };
}

export function traitHistogram<Row>(rows: Row[], axis: Axis<Row>, counted: string): Plot.PlotOptions {
  const thresholds = Math.min(24, Math.max(6, Math.round(1.3 * Math.sqrt(rows.length))));
  return {
    ...FRAME,
    x: { label: axis.label, tickSpacing: 60 },
    y: countAxis(counted),
    marks: [
      Plot.rectY(rows, {
        ...Plot.binX({ y: 'count' }, { x: position(axis), thresholds }),
        fill: COLOURS.main,
        fillOpacity: 0.8,
      }),
      Plot.ruleY([0], { stroke: COLOURS.rule }),
    ],
  };
}
