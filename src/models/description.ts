// What a fitted model says of the persons and the items.
import type { Attention } from './deep/engine';
import type { ScoringModel } from './plus/scoring';

export const PERSON_TRAITS = ['ability', 'speed', 'abilityWithTime'] as const;
export const ITEM_TRAITS = [
  'difficulty',
  'timeIntensity',
  'discrimination',
  'intercept',
  'timeDiscrimination',
] as const;
export type PersonTrait = (typeof PERSON_TRAITS)[number];
export type ItemTrait = (typeof ITEM_TRAITS)[number];
export type GateTrait = 'ability' | 'speed' | 'difficulty' | 'timeIntensity';

/** By person or by item. NaN where there was nothing to learn from. */
export interface Estimate {
  value: Float64Array;
  se?: Float64Array;
  /** The 90% credible interval, and the diagnostics of MCMC. */
  low?: Float64Array;
  high?: Float64Array;
  rHat?: Float64Array;
  effectiveDraws?: Float64Array;
}

/** Laid flat, an estimate's value goes by its own name, and the rest as in `abilitySe`. */
const SUFFIXES = {
  value: '',
  se: 'Se',
  low: 'Low',
  high: 'High',
  rHat: 'RHat',
  effectiveDraws: 'EffectiveDraws',
} as const;
export type Field<Name extends string> = `${Name}${(typeof SUFFIXES)[keyof Estimate]}`;

/** Those that hold any number. */
export function fieldsOf<Name extends string>(
  estimates: Partial<Record<Name, Estimate>>,
  names: readonly Name[],
): [Field<Name>, Float64Array][] {
  return names.flatMap((name) =>
    Object.entries(SUFFIXES).flatMap(([part, suffix]): [Field<Name>, Float64Array][] => {
      const values = estimates[name]?.[part as keyof Estimate];
      return values?.some((value) => !Number.isNaN(value)) ? [[`${name}${suffix}`, values]] : [];
    }),
  );
}

/** Evenly thinned draws. For each quantity, each chain has one row of values (by item, or just one) for each point. */
export interface Traces {
  firstSweep: number;
  lastSweep: number;
  quantities: Record<string, Float32Array[]>;
}

export interface Description {
  /** Higher means abler, faster, harder, longer. */
  traits: Partial<Record<PersonTrait | ItemTrait, Estimate>>;
  /** By item. Empty without an encoder. */
  attention: Attention[];
  traces: Traces | null;
  /** From a model that can score new persons without another fit. */
  scoring?: ScoringModel;
}
