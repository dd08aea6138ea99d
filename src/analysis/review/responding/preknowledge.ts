// Whether a person did better and quicker on some items than on the rest, as one who had seen them would.
import { normalDeviate, studentTail } from '../../../numeric/distributions';
import { sigmoid } from '../../../numeric/logistic';
import { chancesInCohort } from './calibration';
import { answersAt, FEWEST_SCORES, type Conduct, type Haste } from './conduct';
import { moderated } from './person-noise';
import { NO_CONTRAST, tilt, type Contrast } from './score-statistics';

/** What is looked for. It only weighs one response against another: the tests hold whatever the truth is. */
const KNOWING = { chance: 0.95, gapClosed: 0.8, logSecondsSaved: 0.4 };
/** Someone who knew the items gets at least this share of them right, or else does better on them than expected. */
const LEAST_KNOWN_SHARE = 0.75;

interface Preknowledge {
  /** NaN for a person who had none of the items, or no others. */
  z: number;
  /** False when the scores speak against it, as they do for someone who rushed those items. */
  plausible: boolean;
}

const UNTESTED: Preknowledge = { z: NaN, plausible: false };

/** The rise in a logit that knowing the item would bring. It is largest where the item was hardest. */
export function knowingRise(ownChance: number): number {
  if (ownChance >= KNOWING.chance) return 0;
  const chance = Math.max(0.01, ownChance);
  const known = chance + KNOWING.gapClosed * (KNOWING.chance - chance);
  return Math.log((known * (1 - chance)) / (chance * (1 - known)));
}

export function knowingHaste({ pace }: Haste, item: number): number {
  return KNOWING.logSecondsSaved / pace.scale[item];
}

/** P-values by person. `exposureFor` gives each item's chance of having been seen, or nothing for no test. */
export function knowingChances(
  conduct: Conduct,
  exposureFor: (person: number) => Float64Array | false | undefined,
): Float64Array {
  const found = conduct.scored.map((rows, person) => {
    const exposure = rows.length >= FEWEST_SCORES && exposureFor(person);
    return exposure ? preknowledge(conduct, person, exposure) : UNTESTED;
  });
  const chances = chancesInCohort(Float64Array.from(found, ({ z }) => z));
  return chances.map((chance, person) => (found[person].plausible ? chance : Math.max(0.5, chance)));
}

/** Scores and times count by what each could show. */
function preknowledge(conduct: Conduct, person: number, exposure: Float64Array): Preknowledge {
  const { item } = conduct.basis.dataset.responses;
  const [rows, ability] = [conduct.scored[person], conduct.ability[person]];
  const answers = answersAt(conduct.basis, rows);
  const pattern = new Float64Array(rows.length);
  let [count, right, expected] = [0, 0, 0];
  for (let at = 0; at < rows.length; at++) {
    const exposed = exposure[item[rows[at]]];
    const chance = sigmoid(answers.slope[at] * ability + answers.intercept[at]);
    pattern[at] = exposed * knowingRise(chance);
    count += exposed;
    right += exposed * answers.score[at];
    expected += exposed * chance;
  }
  if (Math.min(count, rows.length - count) < 0.5) return UNTESTED;
  const scores = tilt(answers, pattern, ability);
  const times = conduct.times ? timeContrast(conduct.times, conduct.times.timed[person], item, exposure) : NO_CONTRAST;
  return {
    z: (scores.expected * scores.z + times.expected * times.z) / Math.hypot(scores.expected, times.expected),
    plausible: right >= Math.min(expected, LEAST_KNOWN_SHARE * count),
  };
}

/** A moderated t test of the exposure, in a regression that also holds the person's speed. */
function timeContrast(times: Haste, rows: Int32Array, item: Int32Array, exposure: Float64Array): Contrast {
  const { pace, haste, noise } = times;
  // Sums of products of the exposure's pattern x, speed's pattern s, and the haste h.
  let [xx, xs, xh, ss, sh, hh] = [0, 0, 0, 0, 0, 0];
  for (const row of rows) {
    const x = exposure[item[row]] * knowingHaste(times, item[row]);
    const s = pace.loading[item[row]] / pace.scale[item[row]];
    xx += x * x;
    xs += x * s;
    xh += x * haste[row];
    ss += s * s;
    sh += s * haste[row];
    hh += haste[row] ** 2;
  }
  const expected = Math.sqrt(xx - xs ** 2 / ss);
  if (rows.length < 3 || !(expected > 1e-6)) return NO_CONTRAST;
  const along = (xh - (xs * sh) / ss) / expected;
  const { variance, freedom } = moderated({ squares: hh - sh ** 2 / ss - along ** 2, freedom: rows.length - 2 }, noise);
  const size = normalDeviate(studentTail(Math.abs(along) / Math.sqrt(variance), freedom));
  return { z: Math.sign(along) * size, expected };
}
