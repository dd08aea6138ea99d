// The thesis's two searches. A trial fits a network on training rows, and gives its losses on some that it held back.
import { LEAST_GAIN, type Losses } from '../models/fit-report';
import type { FeatureKind } from '../text/features';

export const ALPHAS = [0.1, 0.2, 0.3, 0.4, 0.5];
export const EXPERT_COUNTS = [1, 2, 3, 4, 5];

interface Trial extends Losses {
  loss: number;
  chosen: boolean;
}

export interface GridTrial extends Trial {
  alpha: number;
  experts: number;
}

export interface PruningTrial extends Trial {
  /** Round 0 has every kind. A later round tries each remaining kind's removal. */
  round: number;
  without: FeatureKind | null;
}

export interface Search {
  grid: GridTrial[];
  pruning: PruningTrial[];
  dropped: FeatureKind[];
}

/** Both tasks count alike. Judged by its own loss, an α would win just by favouring the task with the smaller one. */
function judged(losses: Losses): Trial {
  const loss = Number.isNaN(losses.squaredError) ? losses.logLoss : (losses.logLoss + losses.squaredError) / 2;
  return { ...losses, loss, chosen: false };
}

/** `onTrials` gets those finished so far, in the grid's order. */
export async function searchGrid(
  alphas: number[],
  trial: (choice: { alpha: number; experts: number }) => Promise<Losses>,
  onTrials: (trials: GridTrial[]) => void,
): Promise<GridTrial> {
  const choices = EXPERT_COUNTS.flatMap((experts) => alphas.map((alpha) => ({ alpha, experts })));
  const trials: GridTrial[] = [];
  await Promise.all(
    choices.map(async (choice, index) => {
      trials[index] = { ...choice, ...judged(await trial(choice)) };
      onTrials(trials.filter(Boolean));
    }),
  );
  const best = Object.assign(lowest(trials), { chosen: true });
  onTrials(trials);
  return best;
}

/** Drops the one kind whose removal helps most, until none helps. */
export async function pruneBackwards(
  kinds: FeatureKind[],
  trial: (dropped: FeatureKind[]) => Promise<Losses>,
  onTrials: (found: Pick<Search, 'pruning' | 'dropped'>) => void,
): Promise<void> {
  const pruning: PruningTrial[] = [];
  const dropped: FeatureKind[] = [];
  const publish = (): void => onTrials({ pruning: pruning.filter(Boolean), dropped: [...dropped] });
  const attempt = async (round: number, without: FeatureKind | null): Promise<PruningTrial> => {
    const place = pruning.length++;
    pruning[place] = { round, without, ...judged(await trial(without ? [...dropped, without] : [])) };
    publish();
    return pruning[place];
  };
  let standing = await attempt(0, null);
  while (dropped.length < kinds.length) {
    const left = kinds.filter((kind) => !dropped.includes(kind));
    const best = lowest(await Promise.all(left.map((kind) => attempt(dropped.length + 1, kind))));
    if (!(best.loss < standing.loss - LEAST_GAIN)) return;
    standing = Object.assign(best, { chosen: true });
    dropped.push(best.without!);
    publish();
  }
}

function lowest<Tried extends Trial>(trials: Tried[]): Tried {
  return trials.reduce((leader, trial) => (trial.loss < leader.loss ? trial : leader));
}
