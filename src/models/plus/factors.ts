// A fitted factor model, as plain data: logit = u · g and ln t = origin + u · h, for a person's u and an item's g and h.
import { Heap } from '../../compute/heap';
import type { Matrix } from '../../compute/kernels';
import type { Cells } from '../../dataset/dataset';
import { logit } from '../../numeric/logistic';
import { ROW, type Normal } from './belief-rows';
import { CellTable } from './cell-table';
import type { Noise } from './likelihoods';
import { TAIL_VARIANCE } from './time-noise';

export type Outcome = 'scores' | 'times';

/** Single precision cannot tell a chance nearer to zero or one from certainty. */
const LEAST_CHANCE = 1e-6;

export interface Loadings {
  /** A row of beliefs for each item. */
  rows: Float32Array;
  prior: Normal;
}

export interface Factors {
  persons: Float32Array;
  scores: Loadings & { dispersions: Float64Array };
  times: (Loadings & { noise: Noise }) | null;
}

/** What the factors alone expect of some cells. The times' columns are NaN for an exam without them. */
export interface Anchor {
  logit: Float32Array;
  logSeconds: Float32Array;
  /** The variance of ln seconds in two parts: the noise, and what is not known about the person and the item. */
  noise: Float32Array;
  doubt: Float32Array;
}

export const ANCHOR_COLUMNS = ['logit', 'logSeconds', 'noise', 'doubt'] as const;

export function anchorOf(column: (name: keyof Anchor) => Float32Array): Anchor {
  return { logit: column('logit'), logSeconds: column('logSeconds'), noise: column('noise'), doubt: column('doubt') };
}

export function anchorAt({ persons, scores, times }: Factors, cells: Cells): Anchor {
  const heap = new Heap();
  const load = (rows: Float32Array): Matrix => {
    const matrix = heap.matrix(rows.length / ROW, ROW);
    heap.contents(matrix, rows.length / ROW).set(rows);
    return matrix;
  };
  const table = new CellTable(heap, cells);
  const { linear: chances, precision: slopes } = table.newSites();
  const personRows = load(persons);
  table.project(personRows, load(scores.rows));
  table.averageLogistic(chances, slopes);
  const anchor = anchorOf(() => new Float32Array(table.count).fill(NaN));
  anchor.logit.set(table.view(chances));
  for (let cell = 0; cell < table.count; cell++)
    anchor.logit[cell] = logit(Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, anchor.logit[cell])));
  if (!times) return anchor;
  const { means, variances } = table.project(personRows, load(times.rows));
  const { origin, persons: byPerson, items: byItem } = times.noise;
  anchor.doubt.set(variances);
  for (let cell = 0; cell < table.count; cell++) {
    anchor.logSeconds[cell] = origin + means[cell];
    anchor.noise[cell] = TAIL_VARIANCE / (byPerson.values[cells.person[cell]] * byItem.values[cells.item[cell]]);
  }
  return anchor;
}
