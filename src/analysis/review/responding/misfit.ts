// Person fit on scores and on times, as p-values by person. NaN for someone with too few responses.
import { range, take } from '../../../numeric/arrays';
import { logit } from '../../../numeric/logistic';
import { mean } from '../../../numeric/summaries';
import { chancesInCohort } from './calibration';
import { answersAt, FEWEST_SCORES, type Conduct } from './conduct';
import { learnNoisePrior, scatterOf, unevenChance } from './person-noise';
import { likeliestAbility, logitsAt, STEADYING, tilt } from './score-statistics';

/** The 2PL knows no guessing, so no chance is taken to be lower than this. */
const GUESSED = 0.25;

/** A pause is nearly always an interruption, so no time counts as slower than this normal score. */
const SLOWEST = -1.25;

/** Easy items wrong and hard ones right: the direction of lz*. */
export function scoreMisfit({ basis, scored, idle, ability }: Conduct): Float64Array {
  const deviates = Float64Array.from(scored, (all, person) => {
    const rows = all.filter((row) => !idle[row]);
    if (rows.length < FEWEST_SCORES) return NaN;
    const answers = answersAt(basis, rows);
    const hard = range(rows.length).filter(
      (at) => answers.slope[at] * ability[person] + answers.intercept[at] < logit(GUESSED),
    );
    // The hardest items count only for someone who beat guessing on them, since missing them is no sign of fit.
    const beatsGuessing = mean(take(answers.score, hard)) > GUESSED;
    for (const at of hard) [answers.slope[at], answers.intercept[at]] = [0, logit(GUESSED)];
    const own = likeliestAbility(answers, STEADYING);
    const flattening = logitsAt(answers, own).map((value) => -value);
    if (!beatsGuessing) for (const at of hard) flattening[at] = 0;
    const { z, expected } = tilt(answers, flattening, own);
    return expected > 0 ? z : NaN;
  });
  return chancesInCohort(deviates);
}

/** Times that scatter about the person's own pace more than anyone's in this cohort should. */
export function timeMisfit({ scored, times }: Conduct): Float64Array {
  if (!times) return new Float64Array(scored.length).fill(NaN);
  const scatters = times.timed.map((rows) =>
    scatterOf(take(times.haste, rows).map((haste) => Math.max(SLOWEST, haste))),
  );
  const prior = learnNoisePrior(scatters);
  return Float64Array.from(scatters, (scatter) => unevenChance(scatter, prior));
}
