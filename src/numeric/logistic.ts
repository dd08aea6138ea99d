export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** −u ln P − (1 − u) ln(1 − P) for score u and logit z, in a form whose exponent is never positive. */
export function crossEntropy(score: number, z: number): number {
  return Math.max(z, 0) - z * score + Math.log1p(Math.exp(-Math.abs(z)));
}
