import { InputError } from '../dataset/input-error';
import type { HoldOut } from '../evaluation/folds';
import type { EngineName } from '../models/deep/engine';

export const MODEL_NAMES = ['mtdirt-etf', 'mtdirt'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export interface Settings {
  experts: number;
  alpha: number;
  seed: number;
  engine: EngineName | 'auto';
  holdOut: HoldOut;
}

export const DEFAULT_SETTINGS: Settings = { experts: 3, alpha: 0.5, seed: 1, engine: 'auto', holdOut: 'cells' };

export const RANGES = {
  experts: { least: 1, most: 8, whole: true },
  alpha: { least: 0.05, most: 0.95, whole: false },
  seed: { least: 0, most: 2 ** 32 - 1, whole: true },
  threads: { least: 1, most: 1024, whole: true },
};

export function checkRange(name: keyof typeof RANGES, value: number): number {
  const { least, most, whole } = RANGES[name];
  if (Number.isFinite(value) && value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
  throw new InputError(`The setting "${name}" must be a ${whole ? 'whole ' : ''}number from ${least} to ${most}.`);
}

export function checkSettings(settings: Settings): Settings {
  for (const name of ['experts', 'alpha', 'seed'] as const) checkRange(name, settings[name]);
  return settings;
}
