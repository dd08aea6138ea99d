import type { Measure } from '../evaluation/accuracy';
import type { HoldOut } from '../evaluation/folds';
import type { Entrant } from '../evaluation/results';
import { MODELS } from '../models/catalogue';
import type { FeatureKind } from '../text/features';

export const MEASURE_LABELS: Record<Measure, { label: string; digits: number; higherIsBetter: boolean }> = {
  auc: { label: 'AUC', digits: 3, higherIsBetter: true },
  accuracy: { label: 'Accuracy', digits: 3, higherIsBetter: true },
  logLoss: { label: 'Log-loss', digits: 4, higherIsBetter: false },
  rmseLogSeconds: { label: 'Time error, log seconds', digits: 4, higherIsBetter: false },
  rmseSeconds: { label: 'Time error, seconds', digits: 1, higherIsBetter: false },
};

export const HOLD_OUT_LABELS: Record<HoldOut, { choice: string; tested: string }> = {
  cells: { choice: 'Single responses', tested: 'unseen responses' },
  items: { choice: 'Whole questions', tested: 'unseen questions' },
  persons: { choice: 'Half of a student’s responses', tested: 'the hidden half of students’ responses' },
};

export const QUANTITY_LABELS = {
  ability: 'Ability',
  speed: 'Speed',
  abilityWithTime: 'Ability with time',
  difficulty: 'Difficulty',
  timeIntensity: 'Time intensity',
  discrimination: 'Discrimination',
  intercept: 'Intercept',
  timeDiscrimination: 'Time discrimination',
  speedSpread: 'Spread of speed',
  abilitySpeedCorrelation: 'Ability–speed correlation',
};

export const FEATURE_LABELS: Record<FeatureKind, string> = {
  sentences: 'Sentences',
  nouns: 'Nouns',
  pronouns: 'Pronouns',
  verbs: 'Verbs',
  adjectives: 'Adjectives',
  symbols: 'Symbols',
  unknownTokens: 'Unknown tokens',
  readingEase: 'Reading ease',
  words: 'Words',
  encoder: 'Encoder',
};

export function entrantLabel(entrant: Entrant): string {
  return entrant === 'baseline' ? 'Baseline' : MODELS[entrant].label;
}
