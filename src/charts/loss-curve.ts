import * as Plot from '@observablehq/plot';
import type { EpochReport } from '../models/model';
import { COLOURS, FRAME } from './palette';

const LEGEND = [
  ['— Validation', COLOURS.main, 30],
  ['- - Training (dotted: final)', COLOURS.contrast, 118],
  ['Thin: the folds', COLOURS.muted, 280],
] as const;

/** The first fit is drawn in full; the others, which are the folds, as faint validation curves. */
export function lossCurve(fits: EpochReport[][]): Plot.PlotOptions {
  const [whole = [], ...folds] = fits;
  const search = whole.filter(({ stage }) => stage === 'search');
  const final = whole.filter(({ stage }) => stage === 'final');
  const foldPoints = folds.flatMap((reports, fold) =>
    reports.filter(({ stage }) => stage === 'search').map((report) => ({ ...report, fold: `${fold} ${report.task}` })),
  );
  const lastEpoch = fits.flat().reduce((last, { epoch }) => Math.max(last, epoch), 8);
  const dots = search.length < 40 ? 'circle' : null;
  // STDIRT has a curve for each of its two networks.
  const curve = { x: 'epoch', z: (report: EpochReport) => report.task ?? '', strokeWidth: 2 };
  return {
    ...FRAME,
    x: { label: 'Epoch', domain: [1, lastEpoch], tickFormat: 'd', ticks: Math.min(lastEpoch, 8) },
    y: { label: 'Loss', grid: true, nice: true },
    marks: [
      Plot.line(foldPoints, {
        x: 'epoch',
        y: 'validationLoss',
        z: 'fold',
        stroke: COLOURS.muted,
        strokeOpacity: 0.6,
        strokeWidth: 1,
      }),
      Plot.line(search, { ...curve, y: 'trainingLoss', stroke: COLOURS.contrast, strokeDasharray: '7 4' }),
      Plot.line(final, { ...curve, y: 'trainingLoss', stroke: COLOURS.contrast, strokeDasharray: '0.1 5' }),
      Plot.line(search, { ...curve, y: 'validationLoss', stroke: COLOURS.main, marker: dots }),
      Plot.text(search, Plot.selectLast({ ...curve, y: 'validationLoss', text: 'task', dy: -12, fill: COLOURS.main })),
      // Inside the plot, so that it is saved with it.
      LEGEND.map(([label, fill, dx]) => Plot.text([label], { frameAnchor: 'top-left', dx, dy: -24, fill })),
    ],
  };
}
