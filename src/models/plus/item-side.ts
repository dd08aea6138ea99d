import type { Heap } from '../../compute/heap';
import { range } from '../../numeric/arrays';
import type { Random } from '../../numeric/random';
import { mean } from '../../numeric/summaries';
import { packBelief, ROW, SIZE, type Normal } from './belief-rows';
import { BeliefTable } from './belief-table';
import type { CellTable, Sites } from './cell-table';
import type { Likelihood } from './likelihoods';
import { asEvidence, expectedItems, learnPrior, type Expectation } from './loading-prior';

/** The prior starts this many times as wide as expected, so that no factor is shrunk away before it is found. */
const WIDENING = 2;
/** Of an even-chance answer. */
const EVEN_PRECISION = 0.25;

/** By item, from its text and the other items' responses. */
export interface InterceptPriors {
  mean: Float64Array;
  variance: Float64Array;
}

/** The items' vectors for one outcome, while they are fitted. */
export class ItemSide {
  readonly table: BeliefTable;
  prior: Normal;
  intercepts: InterceptPriors | null = null;
  private readonly expected: Normal;
  private readonly sites: Sites;
  private readonly answered: Int32Array;
  private readonly lastMeans: Float32Array;

  constructor(
    heap: Heap,
    private readonly cells: CellTable,
    private readonly likelihood: Likelihood,
    expectation: Expectation,
    random: Random,
  ) {
    const { counts } = likelihood.byItem;
    this.table = new BeliefTable(heap, counts.length);
    this.sites = cells.newSites();
    this.answered = range(counts.length).filter((item) => counts[item] > 0);
    this.lastMeans = new Float32Array(cells.count);
    const intercepts = Float64Array.from(counts, (_, item) => likelihood.startingIntercept(item));
    this.expected = expectedItems(expectation, mean(intercepts));
    this.prior = expectedItems(expectation, mean(intercepts), WIDENING);
    const rows = this.table.rows();
    const covariance = new Float64Array(SIZE * SIZE);
    intercepts.forEach((intercept, item) => {
      const start = this.prior.mean.map((value, at) =>
        at ? value + (expectation.loadingSpread * random.normal()) / 2 : intercept,
      );
      rows.set(packBelief({ mean: start, covariance }), ROW * item);
    });
  }

  /** Adds this outcome to the persons' evidence. Returns the root mean square change in its cells since the last time. */
  informPersons(persons: BeliefTable, learning: boolean): number {
    const { cells, lastMeans } = this;
    const projection = cells.project(persons.beliefs, this.table.beliefs);
    this.likelihood.linearise(cells, projection, this.sites, learning);
    cells.informPersons(persons.evidence, this.table.beliefs, this.sites);
    const [{ means }, precision] = [projection, cells.view(this.sites.precision)];
    let squares = 0;
    for (let cell = 0; cell < means.length; cell++) {
      const change = means[cell] - lastMeans[cell];
      // The logit of a near-certain answer can wander without changing anything.
      squares += change * change * (precision[cell] < EVEN_PRECISION ? precision[cell] / EVEN_PRECISION : 1);
    }
    lastMeans.set(means);
    return Math.sqrt(squares / means.length);
  }

  update(persons: BeliefTable, damped: boolean): void {
    const { table, prior, intercepts } = this;
    const evidence = table.resetEvidence(asEvidence(prior));
    // The intercept's own prior replaces the common one, and the loadings given the intercept stay as they were.
    intercepts?.variance.forEach((variance, item) => {
      evidence[ROW * item] += intercepts.mean[item] / variance - prior.mean[0] / prior.covariance[0];
      evidence[ROW * item + SIZE] += 1 / variance - 1 / prior.covariance[0];
    });
    this.cells.informItems(table.evidence, persons.beliefs, this.sites);
    table.believe(damped);
    if (!intercepts) this.prior = learnPrior(this.expected, table.rows(), this.answered);
  }
}
