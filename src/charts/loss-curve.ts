import * as Plot from '@observablehq/plot';
import type { EpochReport } from '../models/model';
import { COLOURS, FRAME } from './palette';

/** The first fit is drawn in full; the others, which are the folds, as faint validation curves. */
export function lossCurve(fits: EpochReport[][]): Plot.PlotOptions {
  const [whole = [], ...folds] = fits;
  const search = whole.filter(({ stage }) => stage === 'search');
  const final = whole.filter(({ stage }) => stage === 'final');
  const foldPoints = folds.flatMap((reports, fold) =>
    reports.filter(({ stage }) => stage === 'search').map((report) => ({ ...report, fold })),
  );
  const lastEpoch = fits.flat().reduce((last, { epoch }) => Math.max(last, epoch), 8);
  const dots = search.length < 40 ? 'circle' : null;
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
        strokeOpacity: 0.45,
        strokeWidth: 1,
      }),
      Plot.line(search, { x: 'epoch', y: 'trainingLoss', stroke: COLOURS.contrast, strokeWidth: 2, marker: dots }),
      Plot.line(final, {
        x: 'epoch',
        y: 'trainingLoss',
        stroke: COLOURS.contrast,
        strokeWidth: 2,
        strokeDasharray: '3 4',
      }),
      Plot.line(search, { x: 'epoch', y: 'validationLoss', stroke: COLOURS.main, strokeWidth: 2, marker: dots }),
    ],
  };
}
