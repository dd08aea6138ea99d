// What an item says of ability. One that is not known exactly has several equally likely curves.
import { sigmoid } from '../../numeric/logistic';

export interface Curves {
  /** logit = slope · ability + intercept. */
  lines: { slope: number; intercept: number }[];
  /** Below one for partial credit, which says more than a right or wrong answer. */
  dispersion: number;
}

const STEP = 0.5;
const NODES = Array.from({ length: 21 }, (_, node) => STEP * node - 5);
const WEIGHTS = NODES.map((ability) => (STEP * Math.exp(-(ability ** 2) / 2)) / Math.sqrt(2 * Math.PI));

export function chanceAt({ lines }: Curves, ability: number): number {
  return lines.reduce((sum, { slope, intercept }) => sum + sigmoid(slope * ability + intercept), 0) / lines.length;
}

/**
 * P′²/PQ of the mean curve, which is a²PQ for one curve. It is never above the mean of the curves' own information,
 * so doubt about an item counts against it. An item that abler students do worse on adds nothing to a score.
 */
export function informationAt({ lines, dispersion }: Curves, ability: number): number {
  let [chance, rise] = [0, 0];
  for (const { slope, intercept } of lines) {
    const own = sigmoid(slope * ability + intercept);
    chance += own / lines.length;
    rise += (slope * own * (1 - own)) / lines.length;
  }
  return rise > 0 && chance < 1 ? rise ** 2 / (chance * (1 - chance) * dispersion) : 0;
}

/** At the pass mark's ability, or without one over the cohort. */
export function wantedInformation(curves: Curves, pass: number | null): number {
  return pass === null ? overCohort((ability) => informationAt(curves, ability)) : informationAt(curves, pass);
}

/** The mean over the cohort's abilities, which are standard normal. */
export function overCohort(at: (ability: number) => number): number {
  return NODES.reduce((sum, ability, node) => sum + WEIGHTS[node] * at(ability), 0);
}
