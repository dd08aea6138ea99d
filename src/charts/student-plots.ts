import * as Plot from '@observablehq/plot';
import type { Band, MapBand, ScoreDistribution } from '../analysis/review/students/bands';
import type { Precision, TestInformation } from '../analysis/review/students/information';
import { COLOURS, FRAME } from './palette';
import { countAxis, traitScatter } from './trait-plots';

/** Errors larger than the class's own spread of one are all alike useless. */
const LARGEST_ERROR = 1.5;
/** What fits beside a bar on a phone. */
const LABEL_CHARACTERS = 24;
const PASS_RULE = { stroke: COLOURS.ink, strokeDasharray: '4 3' };
const LABEL = { fill: COLOURS.ink };

function passMarkAt(place: number | null | undefined): Plot.Markish[] {
  if (typeof place !== 'number') return [];
  return [
    Plot.ruleX([place], PASS_RULE),
    Plot.textX([place], { ...LABEL, text: () => 'Pass mark', frameAnchor: 'top', dy: -13 }),
  ];
}

export function distributionPlot({ unit, highest, passEdge, bands }: ScoreDistribution): Plot.PlotOptions {
  return {
    ...FRAME,
    marginTop: 40,
    x: {
      label: unit === 'marks' ? 'Marks' : 'Percent of the marks available',
      domain: [Math.min(0, bands[0]?.from ?? 0), Math.max(highest, bands.at(-1)?.to ?? 0)],
      ticks: Math.min(6, highest),
      tickFormat: 'd',
    },
    y: countAxis('Students'),
    marks: [
      Plot.rectY(bands, {
        ...{ x1: 'from', x2: 'to', y: 'students', insetLeft: 0.5, insetRight: 0.5, fillOpacity: 0.8 },
        fill: ({ from }: Band) => (passEdge !== null && from < passEdge ? COLOURS.contrast : COLOURS.main),
      }),
      Plot.ruleY([0], { stroke: COLOURS.rule }),
      passMarkAt(passEdge),
    ],
  };
}

export function precisionPlot(
  { curve, atPassMark }: TestInformation,
  shown: 'information' | 'error',
): Plot.PlotOptions {
  const least = Math.min(...curve.map(({ error }) => error));
  const isShown = ({ error }: Precision): boolean =>
    shown === 'information' || error <= Math.max(LARGEST_ERROR, 2 * least);
  const place = { x: 'ability', y: (point: Precision) => (isShown(point) ? point[shown] : NaN) };
  return {
    ...FRAME,
    marginTop: 40,
    x: { label: 'Ability', ticks: 4 },
    y: { label: shown === 'error' ? 'Standard error' : 'Information', grid: true, zero: true, nice: true, ticks: 4 },
    marks: [
      Plot.line(curve, { ...place, stroke: COLOURS.main, strokeWidth: 2 }),
      passMarkAt(atPassMark?.ability),
      Plot.dot(atPassMark ? [atPassMark] : [], { ...place, fill: COLOURS.ink }),
    ],
  };
}

export function speedPlot<Row extends { id: string; ability: number; speed: number }>(
  rows: Row[],
  selected: Row | null,
): Plot.PlotOptions {
  return traitScatter(
    rows,
    { label: 'Ability', value: (row) => row.ability },
    { label: 'Speed', value: (row) => row.speed },
    selected,
  );
}

/** Students to the left and questions to the right, each scaled to its fullest band. */
export function personItemPlot(bands: MapBand[], ids: string[], { atPassMark }: TestInformation): Plot.PlotOptions {
  const mostStudents = Math.max(1, ...bands.map(({ students }) => students));
  const mostItems = Math.max(1, ...bands.map(({ items }) => items.length));
  const bar = { y1: 'from', y2: 'to', x1: 0, insetTop: 1, insetBottom: 1 };
  const beside = { ...LABEL, x: 0, y: ({ from, to }: Band) => (from + to) / 2 };
  const title = { ...LABEL, x: 0, frameAnchor: 'top', dy: -16, fontWeight: 600 } as const;
  const passing = atPassMark ? [atPassMark.ability] : [];
  return {
    ...FRAME,
    marginBottom: 10,
    marginTop: 40,
    x: { axis: null, domain: [-1, 2] },
    y: { label: 'Ability and difficulty', ticks: 6 },
    marks: [
      Plot.rect(bands, {
        ...bar,
        x2: ({ students }: Band) => -students / mostStudents,
        fill: COLOURS.main,
        fillOpacity: 0.4,
      }),
      Plot.rect(bands, {
        ...bar,
        x2: ({ items }: MapBand) => (2 * items.length) / mostItems,
        fill: COLOURS.contrast,
        fillOpacity: 0.25,
      }),
      Plot.ruleX([0], { stroke: COLOURS.rule }),
      Plot.ruleY(passing, { ...PASS_RULE, x1: -1, x2: -0.25 }),
      Plot.textY(passing, { ...LABEL, text: () => 'Pass mark', frameAnchor: 'left', dx: 2, dy: -8 }),
      Plot.text(bands, { ...beside, textAnchor: 'end', dx: -6, text: ({ students }: Band) => students || null }),
      Plot.text(bands, {
        ...beside,
        textAnchor: 'start',
        dx: 6,
        text: ({ items }: MapBand) => named(items.map((item) => ids[item])),
      }),
      Plot.text(['Students'], { ...title, textAnchor: 'end', dx: -6 }),
      Plot.text(['Questions'], { ...title, textAnchor: 'start', dx: 6 }),
    ],
  };
}

/** As many as fit, and the number of the rest. */
function named(ids: string[]): string {
  let room = LABEL_CHARACTERS;
  const fitting = ids.filter((id) => (room -= id.length + 2) >= 0);
  const rest = ids.length - fitting.length;
  return rest === 0 ? fitting.join(', ') : fitting.length === 0 ? String(rest) : `${fitting.join(', ')} +${rest}`;
}
