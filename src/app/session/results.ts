import { attendedText, type AttendedSentence } from '../../analysis/attended-text';
import type { Evaluation, FitResult, Study } from '../../jobs/jobs';
import { itemsCsv, personsCsv } from '../../report/csv';
import { toJson } from '../../report/json';
import { writeScoringFile } from '../../report/scoring-file';
import type { PreparedText } from '../../text/prepare';
import type { EncoderChoice } from './text-source';

export interface Results extends Omit<FitResult, 'attention' | 'scoring'> {
  evaluation: Evaluation;
  /** By item. Empty without an encoder. */
  attention: AttendedSentence[][];
  downloads: Record<'persons' | 'items' | 'summary', string>;
  /** The file that new students are scored against, from a model that has one. */
  scoringFile: string | null;
}

/** A study as the page shows it. Its files are written here, off the page's thread. */
export function present({ fit, evaluation }: Study, encoder: EncoderChoice, text: PreparedText | null): Results {
  const { estimates, summary, traces, scoring } = fit;
  const encoderName =
    text && (encoder.kind === 'hub' ? encoder.model.id : encoder.kind === 'none' ? 'none' : encoder.label);
  return {
    ...{ estimates, summary, traces, evaluation },
    scoringFile: scoring ? writeScoringFile(scoring) : null,
    attention: fit.attention.map((attention, item) =>
      attendedText(estimates.items[item].text, text!.spans[item], attention),
    ),
    downloads: {
      persons: personsCsv(estimates),
      items: itemsCsv(estimates),
      summary: toJson({ ...summary, encoder: encoderName, evaluation }),
    },
  };
}
