// One person's scores against a 2PL.
import { crossEntropy, sigmoid } from '../../../numeric/logistic';

/** logit = slope · ability + intercept, for each of a person's scores. */
export interface Answers {
  score: Float64Array;
  slope: Float64Array;
  intercept: Float64Array;
}

const ABILITY_LIMIT = 4;
/** Keeps the ability of a perfect score finite in `tilt`, and is too weak to move any other. */
export const STEADYING = 0.25;
/** Under this, the score test and the likelihood ratio agree, and the first is much quicker. */
const REFINED_FROM = 1.5;
/** Keeps the tilt finite when it can explain every score. */
const TILT_PRECISION = 0.002;
const MOST_STEPS = 40;

/** Maximum likelihood within ±4, or with a `precision` the mode under a normal prior about zero. */
export function likeliestAbility({ score, slope, intercept }: Answers, precision = 0): number {
  let [ability, low, high] = [0, -Infinity, Infinity];
  for (let step = 0; step < MOST_STEPS; step++) {
    let [gradient, information] = [-precision * ability, precision + 1e-9];
    for (let at = 0; at < score.length; at++) {
      const chance = sigmoid(slope[at] * ability + intercept[at]);
      gradient += slope[at] * (score[at] - chance);
      information += slope[at] ** 2 * chance * (1 - chance);
    }
    if (gradient > 0) low = ability;
    else high = ability;
    const newton = Math.max(-ABILITY_LIMIT, Math.min(ABILITY_LIMIT, ability + gradient / information));
    if (Math.abs(newton - ability) < 1e-4) return newton;
    ability = newton > low && newton < high ? newton : (low + high) / 2;
  }
  return ability;
}

/** Drasgow's lz and Snijders's lz*, at the maximum-likelihood ability. Misfit makes them negative. */
export function personFit(answers: Answers): { lz: number; lzStar: number } {
  const ability = likeliestAbility(answers);
  const logits = logitsAt(answers, ability);
  const { gradient, information, cross, abilityInformation } = derivatives(answers, logits, ability, 0);
  return {
    lz: gradient / Math.sqrt(information),
    lzStar: gradient / Math.sqrt(information - cross ** 2 / abilityInformation),
  };
}

/** Sinharay's signed likelihood ratio: whether ability is higher on the suspect items than on the rest. */
export function scorePreknowledge(suspect: Answers, rest: Answers, all: Answers): number {
  const [onSuspect, onRest, onAll] = [suspect, rest, all].map((answers) => {
    const ability = likeliestAbility(answers);
    return { ability, loss: lossAt(answers, ability) };
  });
  const gain = Math.max(0, onAll.loss - onSuspect.loss - onRest.loss);
  return Math.sign(onSuspect.ability - onRest.ability) * Math.sqrt(2 * gain);
}

export function logitsAt({ slope, intercept }: Answers, ability: number): Float64Array {
  const logits = new Float64Array(slope.length);
  for (let at = 0; at < logits.length; at++) logits[at] = slope[at] * ability + intercept[at];
  return logits;
}

/** A normal deviate, and the size that it would have if the pattern were there in full. */
export interface Contrast {
  z: number;
  expected: number;
}

export const NO_CONTRAST: Contrast = { z: 0, expected: 0 };

/**
 * Tests whether the logits are raised by some multiple of `pattern`, at any ability. The signed root of the likelihood
 * ratio stays near normal far into the tail, where lz* and its like do not. `ability` is the mode at `STEADYING`.
 */
export function tilt(answers: Answers, pattern: Float64Array, ability: number): Contrast {
  let now = derivatives(answers, pattern, ability, 0);
  const expected = Math.sqrt(now.information - now.cross ** 2 / (now.abilityInformation + STEADYING));
  if (!(expected > 1e-6)) return NO_CONTRAST;
  if (now.gradient / expected < REFINED_FROM) return { z: now.gradient / expected, expected };

  const loss = (own: number, amount: number): number =>
    lossAt(answers, own, pattern, amount) + (STEADYING * own ** 2 + TILT_PRECISION * amount ** 2) / 2;
  const plain = loss(ability, 0);
  let best = { ability, amount: 0, loss: plain };
  for (let step = 0, length = 1; step < MOST_STEPS; step++) {
    const [byAbility, byAmount] = [
      now.abilityGradient - STEADYING * best.ability,
      now.gradient - TILT_PRECISION * best.amount,
    ];
    const [first, second] = [now.abilityInformation + STEADYING, now.information + TILT_PRECISION];
    const scale = length / (first * second - now.cross ** 2);
    const own = best.ability + scale * (second * byAbility - now.cross * byAmount);
    const amount = best.amount + scale * (first * byAmount - now.cross * byAbility);
    const gain = best.loss - loss(own, amount);
    if (gain > 0) best = { ability: own, amount, loss: best.loss - gain };
    if (Math.abs(gain) < 0.005) break;
    length = gain > 0 ? 1 : length / 3;
    if (gain > 0) now = derivatives(answers, pattern, own, amount);
  }
  return { z: Math.sqrt(2 * (plain - best.loss)), expected };
}

type Derivatives = Record<'gradient' | 'information' | 'abilityGradient' | 'abilityInformation' | 'cross', number>;

/** Of the log-likelihood, in the amount of the pattern and in ability. */
function derivatives(answers: Answers, pattern: Float64Array, ability: number, amount: number): Derivatives {
  const { score, slope, intercept } = answers;
  const sums = { gradient: 0, information: 0, abilityGradient: 0, abilityInformation: 0, cross: 0 };
  for (let at = 0; at < score.length; at++) {
    const chance = sigmoid(slope[at] * ability + intercept[at] + amount * pattern[at]);
    const variance = chance * (1 - chance);
    sums.gradient += pattern[at] * (score[at] - chance);
    sums.information += pattern[at] ** 2 * variance;
    sums.abilityGradient += slope[at] * (score[at] - chance);
    sums.abilityInformation += slope[at] ** 2 * variance;
    sums.cross += slope[at] * pattern[at] * variance;
  }
  return sums;
}

function lossAt({ score, slope, intercept }: Answers, ability: number, pattern = slope, amount = 0): number {
  let loss = 0;
  for (let at = 0; at < score.length; at++)
    loss += crossEntropy(score[at], slope[at] * ability + intercept[at] + amount * pattern[at]);
  return loss;
}
