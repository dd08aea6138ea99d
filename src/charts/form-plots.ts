// The forms' curves, laid over each other.
import * as Plot from '@observablehq/plot';
import type { Assembled } from '../analysis/assembly/outcome';
import { COLOURS, FRAME } from './palette';
import { asPercent } from './time-plots';

/** Middling in lightness, so that they show on both themes. */
const FORM_COLOURS = [COLOURS.main, COLOURS.contrast, '#8a63d2', '#4c9a3f', '#d6548e', '#4a7fdc', '#9a8510', '#8b7265'];
/** Curves that match hide each other, unless the later ones are broken. */
const DASHES = ['none', '9 5', '2 4', '12 4 2 4', '5 9'];
const TIME_POINTS = 100;

interface Point {
  x: number;
  y: number;
}

export function formLine(form: number): { stroke: string; strokeDasharray: string } {
  return { stroke: FORM_COLOURS[form % FORM_COLOURS.length], strokeDasharray: DASHES[form % DASHES.length] };
}

export function informationPlot(assembled: Assembled): Plot.PlotOptions {
  return byAbility(assembled, 'information', { label: 'Information', zero: true, nice: true });
}

export function scorePlot(assembled: Assembled): Plot.PlotOptions {
  return byAbility(assembled, 'score', { label: 'Expected score', domain: [0, 1], tickFormat: asPercent });
}

/** For forms with simulated totals. */
export function totalTimePlot({ forms, request }: Assembled): Plot.PlotOptions {
  const shares = Array.from({ length: TIME_POINTS }, (_, at) => (at + 0.5) / TIME_POINTS);
  const curves = forms.map(({ totals }) => shares.map((y) => ({ x: totals![Math.floor(y * totals!.length)] / 60, y })));
  // A limit far beyond everyone's time would squeeze the curves to a line.
  const isNear = request.minutes !== null && request.minutes < 2 * curves[0].at(-1)!.x;
  const finished = { label: 'Students finished', domain: [0, 1], tickFormat: asPercent };
  return overlaid(curves, 'Minutes', finished, isNear ? request.minutes : null, 'Limit');
}

function byAbility(
  { forms, passAbility }: Assembled,
  figure: 'information' | 'score',
  y: Plot.ScaleOptions,
): Plot.PlotOptions {
  const curves = forms.map(({ curve }) => curve.map((point) => ({ x: point.ability, y: point[figure] })));
  return overlaid(curves, 'Ability (0 is average)', y, passAbility, 'Pass mark');
}

function overlaid(
  curves: Point[][],
  label: string,
  y: Plot.ScaleOptions,
  mark: number | null,
  name: string,
): Plot.PlotOptions {
  const marked = mark === null ? [] : [mark];
  return {
    ...FRAME,
    x: { label, ticks: 6 },
    y: { ...y, grid: true, ticks: 5 },
    marks: [
      Plot.ruleX(marked, { stroke: COLOURS.muted }),
      Plot.text(marked, {
        x: Plot.identity,
        text: () => name,
        frameAnchor: 'bottom',
        textAnchor: 'end',
        dx: -5,
        dy: -6,
      }),
      curves.map((points, form) =>
        Plot.line(points, {
          x: 'x',
          y: 'y',
          ...formLine(form),
          strokeWidth: 2,
        }),
      ),
    ],
  };
}
