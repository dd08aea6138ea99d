// Person fit on scores and on times, as p-values by person. NaN for someone with too few responses.
import { take } from '../../../numeric/arrays';
import { logit } from '../../../numeric/logistic';
import { chancesInCohort } from './calibration';
import { answersAt, FEWEST_SCORES, type Conduct } from './conduct';
import { learnNoisePrior, scatterOf, unevenChance } from './person-noise';
import { likeliestAbility, logitsAt, STEADYING, tilt } from './score-statistics';

/** The 2PL knows no guessing, so a right answer against longer odds than these is no sign of misfit. */
const GUESSED = logit(0.25);

/** Easy items wrong and hard ones right: the direction of lz*. */
export function scoreMisfit({ basis, scored, idle, ability }: Conduct): Float64Array {
  const deviates = Float64Array.from(scored, (rows, person) => {
    const logits = logitsAt(answersAt(basis, rows), ability[person]);
    const counted = rows.filter((row, at) => !idle[row] && logits[at] > GUESSED);
    if (counted.length < FEWEST_SCORES) return NaN;
    const answers = answersAt(basis, counted);
    const own = likeliestAbility(answers, STEADYING);
    const flattening = logitsAt(answers, own).map((value) => -value);
    return tilt(answers, flattening, own).z;
  });
  return chancesInCohort(deviates);
}

/** Times that scatter about the person's own pace more than anyone's in this cohort should. */
export function timeMisfit({ scored, idle, times }: Conduct): Float64Array {
  if (!times) return new Float64Array(scored.length).fill(NaN);
  const worked = times.timed.map((rows) => rows.filter((row) => !idle[row]));
  const scatters = worked.map((rows) => scatterOf(take(times.haste, rows)));
  const prior = learnNoisePrior(scatters);
  return Float64Array.from(scatters, (scatter) => unevenChance(scatter, prior));
}
