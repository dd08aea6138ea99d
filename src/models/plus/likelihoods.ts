// Scores and times, each turned into a normal site for every cell around the current beliefs.
import type { Dataset } from '../../dataset/dataset';
import { logit } from '../../numeric/logistic';
import { mean, totalsByKey, type Totals } from '../../numeric/summaries';
import { estimateDispersion, partialnessOf } from '../classical/partial-credit';
import type { CellTable, Projection, Sites } from './cell-table';
import { learnShape, startingPrecisions, updatePrecisions, weighTimes, type Precisions } from './time-noise';

/** In logits. A surprising answer where the curve is flat would otherwise throw Newton's step far past the solution. */
const LONGEST_STEP = 8;

export interface Likelihood {
  readonly byItem: Totals;
  startingIntercept(item: number): number;
  /** `projection` is the table's latest. Unless `learning`, whatever belongs to the items stays as it is. */
  linearise(cells: CellTable, projection: Projection, sites: Sites, learning: boolean): void;
}

export class ScoreLikelihood implements Likelihood {
  readonly byItem: Totals;
  private readonly partialness: Float64Array;

  constructor(
    private readonly dataset: Dataset,
    /** See `classical/partial-credit.ts`. */
    readonly dispersions: Float64Array = new Float64Array(dataset.items.length).fill(1),
  ) {
    const { correct, item } = dataset.responses;
    this.byItem = totalsByKey(correct, item, dataset.items.length);
    this.partialness = partialnessOf(dataset);
  }

  startingIntercept(item: number): number {
    return logit((this.byItem.sums[item] + 0.5) / (this.byItem.counts[item] + 1));
  }

  linearise(cells: CellTable, { means }: Projection, sites: Sites, learning: boolean): void {
    const { correct, item } = this.dataset.responses;
    cells.averageLogistic(sites.linear, sites.precision);
    const [linear, precision] = [cells.view(sites.linear), cells.view(sites.precision)];
    const weights = this.dispersions.map((dispersion) => 1 / dispersion);
    const variances = new Float64Array(weights.length);
    for (let cell = 0; cell < item.length; cell++) {
      const surprise = correct[cell] - linear[cell];
      if (Number.isNaN(surprise)) {
        linear[cell] = precision[cell] = 0;
        continue;
      }
      variances[item[cell]] += precision[cell];
      const slope = Math.max(precision[cell], Math.abs(surprise) / LONGEST_STEP);
      linear[cell] = weights[item[cell]] * (surprise + slope * means[cell]);
      precision[cell] = weights[item[cell]] * slope;
    }
    if (learning) this.dispersions.set(this.partialness.map((sum, at) => estimateDispersion(sum, variances[at])));
  }
}

export interface Noise {
  /** The mean ln seconds, which is taken off the times so that single precision is enough. */
  origin: number;
  persons: Precisions;
  items: Precisions;
}

export interface KnownNoise {
  origin: number;
  personShape: number;
  itemPrecisions: Float64Array;
}

export class TimeLikelihood implements Likelihood {
  readonly byItem: Totals;
  readonly byPerson: Totals;
  readonly noise: Noise;
  private readonly values: Float32Array;

  constructor(
    private readonly dataset: Dataset,
    known?: KnownNoise,
  ) {
    const { persons, items, responses } = dataset;
    const values = (this.values = new Float32Array(responses.seconds.length));
    for (let cell = 0; cell < values.length; cell++) values[cell] = Math.log(responses.seconds[cell]);
    this.noise = {
      origin: known?.origin ?? mean(values),
      persons: startingPrecisions(persons.length, 'person'),
      items: startingPrecisions(items.length, 'item'),
    };
    if (known) [this.noise.persons.shape, this.noise.items.values] = [known.personShape, known.itemPrecisions];
    for (let cell = 0; cell < values.length; cell++) values[cell] -= this.noise.origin;
    this.byItem = totalsByKey(values, responses.item, items.length);
    this.byPerson = totalsByKey(values, responses.person, persons.length);
  }

  startingIntercept(item: number): number {
    return this.byItem.sums[item] / (this.byItem.counts[item] || 1);
  }

  linearise(cells: CellTable, projection: Projection, sites: Sites, learning: boolean): void {
    const { values, noise, byPerson, byItem } = this;
    const { persons, items } = noise;
    const [linear, precision] = [cells.view(sites.linear), cells.view(sites.precision)];
    const [personSquares, itemSquares] = [persons, items].map((side) => new Float64Array(side.values.length));
    const { responses } = this.dataset;
    weighTimes(precision, responses, values, projection, [persons.values, items.values], [personSquares, itemSquares]);
    for (let cell = 0; cell < values.length; cell++) linear[cell] = precision[cell] * values[cell] || 0;
    // Both sides would take up a misfit that they share, and overshoot, so the persons get only what the items leave.
    const total = (numbers: Iterable<number>): number => [...numbers].reduce((sum, value) => sum + value);
    const shared = learning
      ? total(items.values.map((value, at) => value * itemSquares[at])) / total(byItem.counts)
      : 1;
    updatePrecisions(persons, { counts: byPerson.counts, squares: personSquares.map((sum) => sum / shared) }, 1);
    if (!learning) return;
    updatePrecisions(items, { counts: byItem.counts, squares: itemSquares }, total(byItem.counts) / total(itemSquares));
    [persons.shape, items.shape] = [learnShape(persons, byPerson.counts), learnShape(items, byItem.counts)];
  }
}
