import type { Status } from '../../../../report/review/questions-rows';

/** The classes of the summary's badges. */
export const BADGES: Record<Status, string> = {
  rekey: 'act',
  drop: 'act',
  check: 'check',
  rekeyed: 'fine',
  dropped: 'fine',
  keep: 'note',
};
