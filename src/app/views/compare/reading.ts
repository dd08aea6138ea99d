// What a comparison shows, in plain words.
import { MEASURES, type Measure } from '../../../evaluation/accuracy';
import type { ComparedModel, Comparison, Difference } from '../../../evaluation/results';
import { entrantLabel, MEASURE_LABELS } from '../../labels';
import { excludesZero, isClear } from '../results/verdict';

const LIST = new Intl.ListFormat('en-GB');

export function measuresIn({ models }: Comparison): Measure[] {
  return MEASURES.filter((measure) => models.some(({ mean }) => !Number.isNaN(mean[measure])));
}

export function judge(pair: Difference): 'better' | 'worse' | 'within noise' {
  if (!excludesZero(pair)) return 'within noise';
  return pair.low > 0 === MEASURE_LABELS[pair.measure].higherIsBetter ? 'better' : 'worse';
}

/** Among the models that have finished every fold. */
export function leader({ models }: Comparison, measure: Measure): ComparedModel | null {
  const sign = MEASURE_LABELS[measure].higherIsBetter ? -1 : 1;
  const finished = models.filter(({ pooled, mean }) => pooled && !Number.isNaN(mean[measure]));
  return finished.length < 2 ? null : finished.toSorted((a, b) => sign * (a.mean[measure] - b.mean[measure]))[0];
}

export function headlines(comparison: Comparison): string[] {
  const finished = comparison.models.filter(({ pooled }) => pooled).map(({ model }) => model);
  return (['logLoss', 'rmseLogSeconds'] as const).flatMap((measure) => {
    const best = leader(comparison, measure);
    if (!best) return [];
    const close = comparison.differences
      .filter((pair) => pair.against === best.model && pair.measure === measure && finished.includes(pair.model))
      .filter((pair) => !isClear(pair, best.mean[measure]))
      .map(({ model }) => (model === 'baseline' ? 'the baseline' : entrantLabel(model)));
    const name = best.model === 'baseline' ? 'The baseline' : entrantLabel(best.model);
    const lead =
      close.length === 0 ? 'by a clear margin' : `but its lead over ${LIST.format(close)} is slight or within noise`;
    return `${name} predicts ${measure === 'logLoss' ? 'scores' : 'times'} best, ${lead}.`;
  });
}
