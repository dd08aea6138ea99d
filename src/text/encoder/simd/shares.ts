import type { Span } from '../../formulas';

/** Every share reads all the weights. Below this, that costs more than another worker gains. */
const LEAST_SHARE_TOKENS = 300;
const MOST_SHARE_TOKENS = 8192;

/** Sequences `start` to `end` − 1. */
export interface Group extends Span {
  tokens: number;
}

export const tokensIn = (lengths: number[]): number => lengths.reduce((sum, length) => sum + length, 0);

/** Runs of neighbours, each closed as soon as it has `least` tokens. */
export function groupsOf(lengths: number[], least: number): Group[] {
  const groups: Group[] = [];
  lengths.forEach((length, index) => {
    if (index === 0 || groups.at(-1)!.tokens >= least) groups.push({ start: index, end: index, tokens: 0 });
    groups.at(-1)!.end++;
    groups.at(-1)!.tokens += length;
  });
  return groups;
}

/** Equal shares, of which each of the workers gets the same number. */
export function shareOut(lengths: number[], workers: number): Group[] {
  const each = tokensIn(lengths) / workers;
  return groupsOf(lengths, Math.max(LEAST_SHARE_TOKENS, each / Math.ceil(each / MOST_SHARE_TOKENS)));
}
