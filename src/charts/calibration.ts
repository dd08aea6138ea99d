import * as Plot from '@observablehq/plot';
import type { CalibrationBin } from '../evaluation/calibration';
import { COLOURS, FRAME } from './palette';

/** A panel for each model, on common axes. */
export function calibrationPlot(
  bins: (CalibrationBin & { model: string })[],
  outcome: 'scores' | 'times',
): Plot.PlotOptions {
  const values = bins.flatMap(({ predicted, observed }) => [predicted, observed]);
  const domain = outcome === 'scores' ? [0, 1] : [0, Math.max(...values)];
  const unit = outcome === 'scores' ? 'share correct' : 'seconds';
  const place = { x: 'predicted', y: 'observed', fx: 'model' };
  const models = [...new Set(bins.map(({ model }) => model))];
  return {
    ...FRAME,
    marginTop: 40,
    inset: 5,
    grid: true,
    fx: { domain: models, axis: null, padding: 0.14 },
    x: { label: `Predicted ${unit}`, domain, ticks: 3 },
    y: { label: `Observed ${unit}`, domain, ticks: 4 },
    marks: [
      Plot.text(models, { fx: Plot.identity, frameAnchor: 'top', dy: -16, fontWeight: 600, fill: COLOURS.ink }),
      Plot.line(
        domain.map((value) => [value, value]),
        { stroke: COLOURS.rule },
      ),
      Plot.dot(bins, { ...place, r: 3, fill: COLOURS.main, tip: true }),
    ],
  };
}
