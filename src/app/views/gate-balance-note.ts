import type { FitSummary } from '../../evaluation/results';

/** A sentence to follow a table of these fits' gate shares. Empty when no fit's gates were balanced. */
export function gateBalanceNote(fits: FitSummary[]): string {
  const balanced = fits.find(({ gateBalance }) => gateBalance);
  if (!balanced) return '';
  return `Gate balance was on, at ${balanced.gateBalance}: training pulled each of MTDIRT-ETF’s gates toward half text, so an even split is not a finding about this exam.`;
}
