import { attendedText, type AttendedSentence } from '../../analysis/attended-text';
import type { Evaluation, FitResult, Study } from '../../jobs/jobs';
import { itemsCsv, personsCsv } from '../../report/csv';
import { toJson } from '../../report/json';
import type { PreparedText } from '../../text/prepare';
import type { EncoderChoice } from './text-source';

export interface Results extends Omit<FitResult, 'attention'> {
  evaluation: Evaluation;
  /** By item. Empty without an encoder. */
  attention: AttendedSentence[][];
  downloads: Record<'persons' | 'items' | 'summary', string>;
}

/** A study as the page shows it. Its files are written here, off the page's thread. */
export function present({ fit, evaluation }: Study, encoder: EncoderChoice, text: PreparedText | null): Results {
  const { estimates, summary } = fit;
  const encoderName =
    text && (encoder.kind === 'hub' ? encoder.model.id : encoder.kind === 'none' ? 'none' : encoder.label);
  return {
    ...fit,
    evaluation,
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
