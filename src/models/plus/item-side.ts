import type { Heap } from '../../compute/heap';
import type { Address } from '../../compute/kernels';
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
/** Of an even-chance answer. The logit of a near-certain one can wander without changing anything. */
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
  private readonly lastMeans: Address;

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
    this.lastMeans = cells.newColumn();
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
    const { cells, sites } = this;
    cells.project(persons.beliefs, this.table.beliefs);
    this.likelihood.linearise(sites, learning);
    cells.informPersons(persons.evidence, this.table.beliefs, sites);
    return cells.changeFrom(this.lastMeans, sites, EVEN_PRECISION);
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
