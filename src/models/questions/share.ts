import { crossEntropy, sigmoid } from '../../numeric/logistic';

const NODES = 121;
/** In standard deviations, to each side. */
const REACH = 8;
const TAIL = 0.05;
/** Gauss-Hermite's three nodes, with their weights. */
const FEW_NODES = [
  [-Math.sqrt(3), 1 / 6],
  [0, 2 / 3],
  [Math.sqrt(3), 1 / 6],
];
const SHIFT_STEPS = 8;
/** With this many answers, an item's sampling error is about as large as the usual spread of items. */
const HALF_TRUSTED_ANSWERS = 5;

export interface Normal {
  mean: number;
  variance: number;
}

/** The product of two normal densities. */
export function multiply(belief: Normal, own: Normal | null): Normal {
  if (!own) return belief;
  const gain = belief.variance / (belief.variance + own.variance);
  return { mean: belief.mean + gain * (own.mean - belief.mean), variance: (1 - gain) * belief.variance };
}

/**
 * The mean and variance of the true share, from a belief about its logit and the item's own evidence. That counts as
 * the binomial which `logitEvidence` would turn into it, since a normal makes too little of ten right out of ten.
 */
export function shareMoments(belief: Normal, own: Normal | null): Normal {
  const { answers, share } = own ? binomialOf(own) : { answers: 0, share: 0 };
  const around = multiply(belief, own);
  const logits = Array.from(
    { length: NODES },
    (_, node) => around.mean + Math.sqrt(around.variance) * REACH * ((2 * node) / (NODES - 1) - 1),
  );
  const weights = normalised(
    logits.map((z) => -((z - belief.mean) ** 2) / (2 * belief.variance) - answers * crossEntropy(share, z)),
  );
  const mean = logits.reduce((sum, z, node) => sum + weights[node] * sigmoid(z), 0);
  return { mean, variance: logits.reduce((sum, z, node) => sum + weights[node] * (sigmoid(z) - mean) ** 2, 0) };
}

/** The central 90% of the share that `group` people will get right: a beta-binomial with the true share's moments. */
export function shareInterval({ mean, variance }: Normal, group: number): [low: number, high: number] {
  const strength = (mean * (1 - mean)) / Math.max(variance, 1e-18) - 1;
  const [right, wrong] = [mean, 1 - mean].map((part) => Math.max(1e-9, part * strength));
  const logChances = [0];
  for (let k = 0; k < group; k++)
    logChances.push(logChances[k] + Math.log(((group - k) * (k + right)) / ((k + 1) * (group - k - 1 + wrong))));
  let sum = 0;
  const cumulative = normalised(logChances).map((chance) => (sum += chance));
  const quantile = (level: number): number => cumulative.findIndex((chance) => chance >= level) / group;
  return [Math.min(mean, quantile(TAIL)), Math.max(mean, quantile(1 - TAIL))];
}

/**
 * What to add to every logit, so that the known items' expected share is on average their observed one. Empirical
 * logits lean towards a half: by several points of share in a small class.
 */
export function levelShift(known: [belief: Normal, own: Normal][]): number {
  const binomials = known.map(([, own]) => binomialOf(own));
  let shift = 0;
  for (let step = 0; step < SHIFT_STEPS; step++) {
    // A standard normal prior keeps the shift finite when every answer is right.
    let [gap, slope] = [-shift, 1];
    known.forEach(([{ mean, variance }], at) => {
      const { answers, share } = binomials[at];
      const trust = 1 / (1 / answers + 1 / HALF_TRUSTED_ANSWERS);
      for (const [node, weight] of FEW_NODES) {
        const expected = sigmoid(mean + shift + node * Math.sqrt(variance));
        gap += trust * weight * (share - expected);
        slope += trust * weight * expected * (1 - expected);
      }
    });
    shift += gap / slope;
  }
  return shift;
}

function binomialOf({ mean, variance }: Normal): { answers: number; share: number } {
  const smoothed = sigmoid(mean);
  const total = 1 / (variance * smoothed * (1 - smoothed));
  const answers = Math.max(0, total - 1);
  return { answers, share: answers && Math.min(1, Math.max(0, (smoothed * total - 0.5) / answers)) };
}

function normalised(logWeights: number[]): number[] {
  const most = Math.max(...logWeights);
  const weights = logWeights.map((value) => Math.exp(value - most));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
