// Numbers as the page shows them. A missing one (NaN) is a dash.

const MISSING = '–';

export function fixed(value: number, digits = 2): string {
  if (Number.isNaN(value)) return MISSING;
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function percent(share: number, digits = 0): string {
  return Number.isNaN(share) ? MISSING : `${fixed(100 * share, digits)}%`;
}

export function seconds(value: number): string {
  return Number.isNaN(value) ? MISSING : `${fixed(value, value < 10 ? 1 : 0)} s`;
}
