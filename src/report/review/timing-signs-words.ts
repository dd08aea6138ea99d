// The evidence behind the verdict on time, sign by sign.
import type { Change } from '../../analysis/review/timing/behind-clock';
import type { Guessing } from '../../analysis/review/timing/guessing';
import type { Timing } from '../../analysis/review/timing/timing';
import { count, counted, fixed, minutes, percent } from '../format';

/** One-sided, so that a change either way is called chance nineteen times in twenty. */
const LEVEL = 0.025;

export const MARK_EXTRA_TIME = 'If they had extra time, mark them so, and they are left out of the time needed.';

export const CAPTIONS = {
  totals:
    'Each student’s recorded total. The dashed line is the time for 90% to finish. The longest are drawn at the edge.',
  overrun: 'The share who would not finish within a limit, with its 90% interval.',
  losses: 'The share who did not reach each position (solid), and who guessed rapidly at it (dashed).',
  unreached: 'The share who did not reach each position.',
  pace: 'Time against the student’s own early pace: those slowest in the first half (dashed), and the rest (solid).',
};

export function ofCohort({ cohort }: Timing, persons: number): string {
  const share = persons / cohort.length;
  return `${counted(persons, 'student')} (${share < 0.005 ? 'under 1%' : percent(share)})`;
}

export function ceilingWords(timing: Timing): string {
  const { ceiling } = timing;
  return ceiling
    ? `Total times pile up just under ${minutes(ceiling.seconds)} minutes, as they do at a limit: ${ofCohort(timing, ceiling.at)} used nearly all of that.`
    : 'Total times do not pile up under any limit.';
}

export function guessingWords(guessing: Guessing): string {
  const { count: guesses, persons, right, rightOtherwise, rightByChance, like } = guessing;
  if (Number.isNaN(right + rightOtherwise)) return '';
  const blind = Number.isNaN(rightByChance) ? '' : `, and ${percent(rightByChance)} for blind guesses`;
  const reading = {
    chance: 'So they are right at about chance.',
    worse: 'Many of them were probably guesses.',
    knowledge: 'So most were quick answers, and not guesses.',
    unknown: `From ${count(guesses)}, it is not clear whether they were guesses.`,
  };
  return `They came from ${counted(persons, 'student')}, and earned ${percent(right)} of the marks, against ${percent(rightOtherwise)} for other answers to the same questions${blind}. ${reading[like]}`;
}

export function signsOf(timing: Timing): [name: string, words: string][] {
  const { counts, inferred, guessing, behindChange, cohortChange, order, design } = timing;
  const unreached = [
    counts.unfinished
      ? `${ofCohort(timing, counts.unfinished)} did not reach the end.`
      : 'Nobody was seen to stop early.',
    inferred && 'Where the file has nothing for a student’s last questions, they count as not reached.',
    design !== 'one' && 'Students had different questions, so a missing answer alone is no sign.',
  ];
  const signs: [string, (string | false | null)[]][] = [['Not reached', unreached]];
  if (guessing)
    signs.push(
      [
        'Total times',
        [
          ceilingWords(timing),
          !!timing.ceiling?.beyond && `${counted(timing.ceiling.beyond, 'student')} took longer. ${MARK_EXTRA_TIME}`,
        ],
      ],
      ['Rapid guesses', [rapidWords(guessing), guessingWords(guessing)]],
      ['Rushing', [rushingWords(timing)]],
      [
        'The last fifth',
        [
          behindChange
            ? `Beside the rest, those who were slowest in the first half ${changeWords(behindChange)}.`
            : 'There are too few students or questions to compare the slowest with the rest.',
          cohortChange && `The whole class, beside its own first half, ${changeWords(cohortChange)}.`,
          cohortChange && 'Practice and tiredness change people too.',
          order.fixed && 'All had one order, so a change in everyone cannot be told from quicker or harder questions.',
        ],
      ],
    );
  if (order.guessed)
    signs.push([
      'Order',
      [
        'The file has no positions, so its order is taken for the test’s. If questions were shuffled, what happened at the end would not show.',
      ],
    ]);
  return signs.map(([name, sentences]) => [name, sentences.filter(Boolean).join(' ')]);
}

function rapidWords({ count: guesses, share }: Guessing): string {
  const what = 'came in under a tenth of the question’s mean time, and under 10 seconds';
  return guesses
    ? `${counted(guesses, 'answer')} (${share < 0.0005 ? 'under 0.1%' : percent(share, 1)}) ${what}.`
    : `No answer ${what}.`;
}

function rushingWords(timing: Timing): string {
  const { rushed } = timing.counts;
  return `${rushed ? `${ofCohort(timing, rushed)} answered` : 'Nobody was seen to answer'} their last questions at least twice as fast as their own pace predicts, and less well.`;
}

function changeWords({ time, score }: Change): string {
  const isClear = ({ chance }: Change['time']): boolean => Math.min(chance, 1 - chance) < LEVEL;
  const pace = `took ${percent(Math.abs(Math.expm1(time.value)))} ${time.value < 0 ? 'less' : 'more'} time`;
  const accuracy = `scored ${fixed(100 * Math.abs(score.value), 1)} percentage points ${score.value < 0 ? 'lower' : 'higher'}`;
  return `${isClear(time) ? pace : 'showed no clear change in pace'}, and ${isClear(score) ? accuracy : isClear(time) ? 'showed no clear change in score' : 'none in score'}`;
}

export const TIMING_METHOD = [
  'The time needed comes from each student’s own times. Those that are missing, rapid, rushed, or spent late and on course to overrun a limit are drawn instead from the factor model, with the student’s own speed and noise and this exam’s real residuals. The totals are smoothed along their ranks, and describe one more student like these.',
  'A rapid guess takes under a tenth of its question’s mean time, and under 10 seconds (Wise and Ma). Effort is the share of a student’s timed answers that were not rapid guesses. A student rushed if their last answers took at most half the time that their earlier pace predicts, and scored lower, at a false discovery rate of 5%.',
  'Time ran short if a tenth of the students stopped or rushed with their time nearly used, or if totals pile up at a ceiling and the slowest students both sped up and lost marks at the end. Unanswered last questions count only beyond what the gaps elsewhere explain.',
];
