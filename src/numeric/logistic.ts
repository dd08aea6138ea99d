export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** ln(1 + eᶻ), in a form whose exponent is never positive. */
export function softplus(z: number): number {
  return Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
}

/** −u ln P − (1 − u) ln(1 − P) for score u and logit z. */
export function crossEntropy(score: number, z: number): number {
  return softplus(z) - z * score;
}
