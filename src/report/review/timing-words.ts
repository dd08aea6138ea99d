// The answer to "was there enough time?", and the time that a class needs.
import type { Review } from '../../analysis/review/review';
import type { Need, Uncertain } from '../../analysis/review/timing/need';
import { overrun } from '../../analysis/review/timing/overrun';
import type { Verdict } from '../../analysis/review/timing/shortage';
import type { Timing } from '../../analysis/review/timing/timing';
import { count, counted, marks, minutes, percent } from '../format';
import type { Finding } from './finding';
import { MARK_EXTRA_TIME, ceilingWords, guessingWords, ofCohort } from './timing-signs-words';

/** With fewer persons, the interval belongs in the sentence itself. */
const SMALL_CLASS = 100;
const NOTABLE_GUESSING = 0.02;
const ACCEPTED_OVERRUN = 0.1;

const VERDICTS: Record<Verdict, Pick<Finding, 'gravity' | 'title'>> = {
  short: { gravity: 'check', title: 'Time ran short' },
  tight: { gravity: 'note', title: 'Time was tight for some' },
  early: { gravity: 'check', title: 'Many stopped or rushed near the end, but with time to spare' },
  enough: { gravity: 'fine', title: 'Nothing shows that time ran short' },
  open: { gravity: 'note', title: 'This does not look like one timed test' },
};
const WITHOUT_TIMES: typeof VERDICTS = {
  ...VERDICTS,
  short: { gravity: 'check', title: 'Time may have run short' },
  tight: { gravity: 'note', title: 'Time may have been tight for some' },
  enough: { gravity: 'note', title: 'The files cannot show whether there was enough time' },
};

export function verdictOf(timing: Timing): Finding {
  return {
    part: 'timing',
    ...(timing.need ? VERDICTS : WITHOUT_TIMES)[timing.verdict],
    detail: reasons(timing).filter(Boolean).join(' '),
  };
}

function reasons(timing: Timing): (string | false | null)[] {
  const { verdict, counts, need, ceiling, costly } = timing;
  if (verdict === 'open')
    return [
      'Students answered very different numbers of questions, as in practice or homework, so no limit is judged.',
    ];
  const cutShort = [
    counts.unfinished > 0 && `${ofCohort(timing, counts.unfinished)} did not reach the end`,
    counts.rushed > 0 && `${ofCohort(timing, counts.rushed)} rushed their last questions`,
  ].filter(Boolean);
  return [
    ceiling && ceilingWords(timing),
    cutShort.length ? `${cutShort.join(', and ')}.` : `Nobody was seen to stop early${need ? ' or to rush' : ''}.`,
    !need && `The exam has no times, so ${cutShort.length ? 'giving up looks the same' : 'rushing would not show'}.`,
    costly && 'The slowest students sped up at the end, and lost marks there.',
    verdict === 'early' &&
      'They did not end at one common time, so tiredness or low stakes are likelier than the clock.',
    verdict === 'enough' && cutShort.length > 0 && 'That is too little to put down to a time limit.',
    verdict === 'short' && 'Marks on the last questions may reflect speed as well as knowledge.',
  ];
}

/** Times from under a limit give only a floor. */
const isFloor = ({ ceiling, verdict }: Timing): boolean =>
  ceiling !== null || verdict === 'short' || verdict === 'tight';
const between = ({ low, high }: Uncertain): string => `${minutes(low)} to ${minutes(high)}`;

export function needFigures(timing: Timing, { most, nearlyAll }: Need): [string, string][] {
  const unit = isFloor(timing) ? 'min or more' : 'min';
  return [
    ['For 90% to finish', `${minutes(most.value)} ${unit}`],
    ['For 95% to finish', `${minutes(nearlyAll.value)} ${unit}`],
  ];
}

/** How far those figures can be trusted. */
export function needCaveats({ timing, extraTime }: Review, need: NonNullable<Timing['need']>): string[] {
  const { design, counts, cohort } = timing;
  const extra = extraTime[cohort[0]] ? 0 : extraTime.filter(Boolean).length;
  const madeUp = [
    counts.unfinished > 0 && 'questions that were not reached',
    need.setAside > 0 &&
      counted(need.setAside, 'time that was hurried or held a break', 'times that were hurried or held a break'),
  ].filter(Boolean);
  return [
    `With ${counted(need.persons, 'student')} to go by, the true figures may be ${between(need.most)} and ${between(need.nearlyAll)} minutes (90% intervals).`,
    isFloor(timing) && 'People fit their pace to a limit from the start, so times recorded under one understate need.',
    madeUp.length > 0 && `Each student’s own pace stands in for ${madeUp.join(', and for ')}.`,
    design !== 'one' && 'Students had different questions, and each counts with their own.',
    extra > 0 && `This leaves out ${counted(extra, 'student')} with extra time.`,
    'Add time for instructions, and for any checking that the file does not record.',
  ].filter((sentence) => sentence !== false);
}

export function limitWords(timing: Timing, need: Need, limit: number): Omit<Finding, 'part'> {
  const { value, low, high } = overrun(need, 60 * limit);
  const share = value < 0.005 ? 'under 1%' : value > 0.995 ? 'over 99%' : `about ${percent(value)}`;
  const floor = isFloor(timing) ? ', or more, since these times were recorded under a limit' : '';
  const doubt = low < 0.99 ? ` The true share may be ${percent(low)} to ${percent(Math.max(0.01, high))}${floor}.` : '';
  return {
    gravity: timing.verdict === 'open' ? 'note' : value > ACCEPTED_OVERRUN ? 'check' : 'fine',
    title: `With ${marks(limit)} ${limit === 1 ? 'minute' : 'minutes'}, ${share} would not finish`,
    detail: `That is ${count(value * need.persons)} of ${counted(need.persons, 'student')} like these.${doubt}`,
  };
}

export function timingFindings({ timing, options }: Review): Finding[] {
  const { need, guessing, ceiling, verdict } = timing;
  const findings: Omit<Finding, 'part'>[] = [verdictOf(timing)];
  if (need && verdict !== 'open') {
    const doubt =
      need.persons < SMALL_CLASS ? ` In so small a class, the time for 90% may be ${between(need.most)} minutes.` : '';
    findings.push({
      gravity: 'note',
      title: isFloor(timing)
        ? `Allow at least ${minutes(need.most.value)} minutes for 90% to finish`
        : `90% of such a class finish within ${minutes(need.most.value)} minutes`,
      detail: `For 95%, allow ${isFloor(timing) ? 'at least ' : ''}${minutes(need.nearlyAll.value)} minutes.${doubt}`,
    });
  }
  if (need && options.minutes !== null) findings.push(limitWords(timing, need, options.minutes));
  if (ceiling?.beyond)
    findings.push({
      gravity: 'note',
      title: `${counted(ceiling.beyond, 'student')} took longer than the limit seems to allow`,
      detail: MARK_EXTRA_TIME,
    });
  if (guessing && guessing.share >= NOTABLE_GUESSING && guessing.like !== 'knowledge')
    findings.push({
      gravity: 'check',
      title: `${percent(guessing.share)} of answers came too fast to have been worked out`,
      detail: guessingWords(guessing),
    });
  return findings.map((finding) => ({ ...finding, part: 'timing' }));
}
