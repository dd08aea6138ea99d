import {
  BASES,
  OUTCOMES,
  type BankCheck,
  type Basis,
  type Forecast,
  type OutcomeCheck,
  type OutcomeName,
} from '../models/questions/results';
import { recordsCsv } from './csv';
import { toJson } from './json';

export const OUTCOME_LABELS: Record<OutcomeName, string> = { share: 'Share correct', time: 'Time' };
export const ERROR_UNITS: Record<OutcomeName, string> = { share: 'share correct', time: 'ln seconds' };
export const BASIS_LABELS: Record<Basis, string> = { mean: 'The mean', length: 'Text length', text: 'The text' };
const SIMILAR_COLUMNS = [1, 2, 3];

export function forecastCsv({ questions, check }: Forecast): string {
  return recordsCsv(
    questions.map(({ id, text, share, time, pilot, similar }) => ({
      item: id,
      p_correct: share?.expected ?? NaN,
      p_correct_low: share?.low ?? NaN,
      p_correct_high: share?.high ?? NaN,
      mean_seconds: time?.expected ?? NaN,
      mean_seconds_low: time?.low ?? NaN,
      mean_seconds_high: time?.high ?? NaN,
      log_seconds: time?.scored ?? NaN,
      pilot_responses: pilot.answered,
      p_correct_basis: share ? (text ? check.share!.basis : 'mean') : '',
      seconds_basis: time ? (text ? check.time!.basis : 'mean') : '',
      ...Object.fromEntries(
        SIMILAR_COLUMNS.flatMap((rank) => [
          [`similar_${rank}`, similar[rank - 1]?.id ?? ''],
          [`similar_${rank}_p_correct`, similar[rank - 1]?.shareCorrect ?? NaN],
          [`similar_${rank}_mean_seconds`, similar[rank - 1]?.meanSeconds ?? NaN],
        ]),
      ),
      text,
    })),
  );
}

export function checkJson({ share, time }: BankCheck): string {
  return toJson({ pCorrect: share, logSeconds: time });
}

/** Whether text helps, and what the forecasts therefore rest on. */
export function verdict({ basis, heldOut }: OutcomeCheck): { headline: string; reason: string } {
  if (!heldOut)
    return {
      headline: 'Text could not be checked',
      reason: 'Too few known questions could be held out, so forecasts use the mean of the known questions.',
    };
  const { rmse, clearGain } = heldOut;
  const [helps, doubt] = clearGain ? ['helps', ''] : ['may help', ' The gain could be chance.'];
  const against = (other: Basis, used = basis): string => {
    const change = Math.round(100 * (1 - rmse[used] / rmse[other])) || 0;
    return change === 0 ? 'about the same as' : `${Math.abs(change)}% ${change > 0 ? 'below' : 'above'}`;
  };
  if (basis === 'text')
    return {
      headline: `Text ${helps}`,
      reason: `Its error was ${against('mean')} the mean’s, and ${against('length')} that of length alone.${doubt} Forecasts use the text.`,
    };
  const chance = rmse.text < 0.995 * rmse[basis] ? ', too little to rely on' : '';
  if (basis === 'length')
    return {
      headline: `Only the text’s length ${helps}`,
      reason: `Length’s error was ${against('mean')} the mean’s.${doubt} The whole text’s was ${against('length', 'text')} length’s${chance}. Forecasts use length alone.`,
    };
  return {
    headline: 'Text does not help',
    reason: `Its error was ${against('mean', 'text')} the mean’s${chance}, and length was no clear gain. Forecasts use the mean of the known questions.`,
  };
}

/** The check as lines for a terminal. */
export function describeCheck(check: BankCheck): string[] {
  return OUTCOMES.flatMap((name) => {
    const checked = check[name];
    if (!checked) return `${OUTCOME_LABELS[name]}: too few known questions have it, so it is not forecast.`;
    const [{ headline, reason }, { heldOut, group }] = [verdict(checked), checked];
    const said = `${OUTCOME_LABELS[name]}: ${headline}. ${reason}`;
    if (!heldOut) return said;
    const errors = BASES.map((basis) => `${basis} ${heldOut.rmse[basis].toFixed(4)}`).join(', ');
    return [
      said,
      `  RMSE of ${ERROR_UNITS[name]} on ${heldOut.items} held-out questions: ${errors}.`,
      `  The 90% intervals, for a group of ${group}, held ${Math.round(100 * heldOut.coverage)}% of them.`,
    ];
  });
}
