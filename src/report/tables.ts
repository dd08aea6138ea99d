// The experiments' tables, as records for `recordsCsv`.
import { MEASURES, type Accuracy } from '../evaluation/accuracy';
import type { Comparison, FitSummary } from '../evaluation/results';
import type { Search } from '../evaluation/search';
import type { GateTrait } from '../models/description';
import type { Records } from './csv';
import { snakeCase } from './json';

/** A fit, under the labels that tell it from the others. */
type Labelled<Content> = [labels: Record<string, string>, content: Content][];

const measures = (accuracy: Accuracy | undefined, suffix = ''): Record<string, number> =>
  Object.fromEntries(MEASURES.map((measure) => [measure + suffix, accuracy?.[measure] ?? NaN]));

export const TABLE_NAMES = ['comparison', 'folds', 'differences', 'calibration', 'gates', 'grid', 'pruning'] as const;

export function comparisonTables(comparison: Comparison): Record<(typeof TABLE_NAMES)[number], Records> {
  const { models, differences } = comparison;
  const fits = foldFits(comparison);
  return {
    comparison: models.map(({ model, folds, converged, mean, sd, pooled, timeCoverage }) => ({
      ...{ model, folds: folds.length, converged },
      ...{ ...measures(mean, 'Mean'), ...measures(sd, 'Sd'), ...measures(pooled, 'Pooled') },
      timeCoverage: timeCoverage ?? NaN,
    })),
    folds: models.flatMap(({ model, folds }) => foldRecords(model, folds)),
    differences: differences.map((difference) => ({ ...difference, measure: snakeCase(difference.measure) })),
    calibration: models.flatMap(({ model, calibration }) =>
      Object.entries(calibration ?? {}).flatMap(([outcome, bins]) => bins.map((bin) => ({ model, outcome, ...bin }))),
    ),
    gates: gateRecords(fits),
    ...searchTables(fits.flatMap(([labels, { search }]): Labelled<Search> => (search ? [[labels, search]] : []))),
  };
}

export function foldRecords(model: string, folds: Comparison['models'][number]['folds']): Records {
  return folds.map((fold) => ({
    model,
    fold: fold.fold,
    responses: fold.responses,
    ...measures(fold),
    converged: fold.fit?.converged ?? true,
  }));
}

export function foldFits({ models }: Comparison): Labelled<FitSummary> {
  return models.flatMap(({ model, folds }) =>
    folds.flatMap(({ fold, fit }): Labelled<FitSummary> => (fit ? [[{ model, fold }, fit]] : [])),
  );
}

/** A network without times has nothing behind two of its gates. */
export function gatesOf({ validation }: FitSummary): GateTrait[] {
  if (!validation) return [];
  return Number.isNaN(validation.squaredError)
    ? ['ability', 'difficulty']
    : ['ability', 'speed', 'difficulty', 'timeIntensity'];
}

/** The share of one gate that goes to the text experts. NaN when there are none. */
export function textShare({ gates, experts }: FitSummary, gate: GateTrait): number {
  const shares = gates![gate].slice(experts);
  return shares.length > 0 ? shares.reduce((sum, share) => sum + share) : NaN;
}

/** How much each validation loss rises when the texts are shuffled among the items. */
export function shuffleRises({
  validation,
  shuffledText,
}: FitSummary): Record<'logLossRise' | 'rmseLogSecondsRise', number> {
  return {
    logLossRise: (shuffledText?.logLoss ?? NaN) - validation!.logLoss,
    rmseLogSecondsRise: Math.sqrt(shuffledText?.squaredError ?? NaN) - Math.sqrt(validation!.squaredError),
  };
}

/** A row for each expert of each gate. */
export function gateRecords(fits: Labelled<FitSummary>): Records {
  return fits.flatMap(([labels, fit]) =>
    gatesOf(fit).flatMap((gate) =>
      fit.gates![gate].map((share, expert, shares) => ({
        ...labels,
        gate: snakeCase(gate),
        expert: expert + 1,
        reads:
          expert >= fit.experts!
            ? 'text'
            : fit.shuffledText && shares.length === fit.experts
              ? 'both'
              : 'person and item',
        share,
        ...shuffleRises(fit),
      })),
    ),
  );
}

export function searchTables(searches: Labelled<Search>): Record<'grid' | 'pruning', Records> {
  return {
    grid: searches.flatMap(([labels, { grid }]) => grid.map((trial) => ({ ...labels, ...trial }))),
    pruning: searches.flatMap(([labels, { pruning }]) =>
      pruning.map((trial) => ({ ...labels, ...trial, without: snakeCase(trial.without ?? '') })),
    ),
  };
}
