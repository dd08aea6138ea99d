// A linear or mixed-integer programme to maximise, built a column and a row at a time, and solved by HiGHS.
import type { Highs, ModelData, VariableType } from 'highs';

export type Terms = [column: number, coefficient: number][];

export interface Solved {
  /** `limited` is what the limit on work allowed, which proves nothing. */
  status: 'optimal' | 'infeasible' | 'limited';
  /** Null when no solution was found. */
  values: Float64Array | null;
  reducedCosts: Float64Array;
  objective: number;
  iterations: number;
}

export interface Effort {
  nodes: number;
  iterations: number;
}

export class Program {
  private readonly columns = { cost: [] as number[], lower: [] as number[], upper: [] as number[] };
  private readonly integrality: VariableType[] = [];
  private readonly rows = { lower: [] as number[], upper: [] as number[] };
  private readonly matrix = { starts: [0], indices: [] as number[], values: [] as number[] };

  column(cost: number, lower: number, upper: number, whole = false): number {
    this.columns.cost.push(cost);
    this.columns.lower.push(lower);
    this.columns.upper.push(upper);
    return this.integrality.push(whole ? 1 : 0) - 1;
  }

  /** No column may come twice among the terms. */
  row(lower: number, upper: number, terms: Terms): void {
    const { starts, indices, values } = this.matrix;
    for (const [column, coefficient] of terms) {
      if (Math.abs(coefficient) < 1e-8) continue;
      indices.push(column);
      values.push(coefficient);
    }
    starts.push(indices.length);
    this.rows.lower.push(lower);
    this.rows.upper.push(upper);
  }

  /** `start` gives the whole columns of a known solution. */
  solve(highs: Highs, effort?: Effort, start?: Terms): Solved {
    const { modelStatus, callbackType, solutionStatus } = highs.constants;
    return highs.withModel(this.data(highs), (model): Solved => {
      model.options.set({ output_flag: false, ...(effort ? searchOptions(effort) : { presolve: 'off' }) });
      if (start) model.setSolution({ indices: start.map(([at]) => at), values: start.map(([, value]) => value) });
      const ended = model.run(
        effort && {
          [callbackType.mipInterrupt](event) {
            if (Number(event.data.mip_total_lp_iterations) > effort.iterations) event.interrupt();
          },
        },
      ).modelStatus;
      // Every column that gains is bounded, so nothing here is unbounded.
      const infeasible = ended === modelStatus.infeasible || ended === modelStatus.unboundedOrInfeasible;
      const { colValue, colDual } = model.getSolution();
      return {
        status: infeasible ? 'infeasible' : ended === modelStatus.optimal ? 'optimal' : 'limited',
        values: model.info.get('primal_solution_status') === solutionStatus.feasible ? colValue : null,
        reducedCosts: colDual,
        objective: model.getObjectiveValue(),
        iterations: Number(model.info.get('simplex_iteration_count')),
      };
    });
  }

  private data(highs: Highs): ModelData {
    const { columns, rows, integrality } = this;
    const size = { numCols: integrality.length, numRows: rows.lower.length };
    return {
      ...{
        ...size,
        sense: highs.constants.objectiveSense.maximize,
        matrix: { format: 'csr', ...size, ...this.matrix },
      },
      ...{ colCost: columns.cost, colLower: columns.lower, colUpper: columns.upper },
      ...{ rowLower: rows.lower, rowUpper: rows.upper, ...(integrality.includes(1) && { integrality }) },
    };
  }
}

/** Sub-searches, restarts and trial branches escape the count of iterations, and cost more here than they find. */
function searchOptions({ nodes }: Effort): Record<string, number | boolean> {
  return {
    ...{ mip_max_nodes: nodes, mip_rel_gap: 0, mip_abs_gap: 1e-6, mip_feasibility_tolerance: 1e-8 },
    ...{ mip_allow_restart: false, mip_pscost_minreliable: 0, mip_allow_cut_separation_at_nodes: false },
    ...{ mip_heuristic_run_rins: false, mip_heuristic_run_rens: false, mip_heuristic_run_root_reduced_cost: false },
    ...{ mip_heuristic_run_feasibility_jump: false, mip_pool_soft_limit: 10 },
  };
}
