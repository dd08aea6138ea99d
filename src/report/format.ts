// Numbers as the page and the report show them. A missing one (NaN) is a dash.

const MISSING = '–';

export function fixed(value: number, digits = 2): string {
  if (Number.isNaN(value)) return MISSING;
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

export function count(value: number): string {
  return Number.isNaN(value) ? MISSING : Math.round(value).toLocaleString('en');
}

/** With the decimals that they have, as far as a table has room. */
export function marks(value: number): string {
  return Number.isNaN(value) ? MISSING : value.toLocaleString('en', { maximumFractionDigits: 4 });
}

export function meanAndSd(mean: number, sd: number, digits: number): string {
  return Number.isNaN(sd) ? fixed(mean, digits) : `${fixed(mean, digits)} (${fixed(sd, digits)})`;
}

export function percent(share: number, digits = 0): string {
  return Number.isNaN(share) ? MISSING : `${fixed(100 * share, digits)}%`;
}

export function seconds(value: number): string {
  return Number.isNaN(value) ? MISSING : `${fixed(value, value < 10 ? 1 : 0)} s`;
}

/** Seconds as minutes, without the unit. */
export function minutes(seconds: number): string {
  return fixed(seconds / 60, seconds < 1200 ? 1 : 0);
}

/** "1 question", "1,200 questions". */
export function counted(value: number, noun: string, plural = `${noun}s`): string {
  return `${count(value)} ${value === 1 ? noun : plural}`;
}

export function chanceText(chance: number): string {
  return chance < 0.001 ? '< 0.001' : fixed(chance, 3);
}
