// The advice on questions, in plain words.
import { EASY_SHARE, LEAST_ANSWERS, USEFUL_CORRELATION, type Fault } from '../../analysis/review/questions/faults';
import type { GroupComparison } from '../../analysis/review/questions/dif';
import type { OptionReview, QuestionReview, QuestionsReview } from '../../analysis/review/questions/questions';
import { findFormulas } from '../../text/formulas';
import { plainText } from '../../text/plain-text';
import { counted, fixed, percent } from '../format';

const LONGEST_LABEL = 40;
const MOST_GROUPS_NAMED = 3;

/** Each follows "Question 7". */
export const HEADLINES: Record<Fault['kind'], string> = {
  'wrong-key': 'may have the wrong key',
  reversed: 'favours weaker students',
  'other-version': 'may have the key of another version',
  'second-answer': 'may have two right answers',
  'doubtful-key': 'has a key worth checking',
  'rarely-right': 'was right for almost nobody',
  weak: 'barely tells stronger from weaker students',
  dif: 'works differently between groups',
  misfit: 'has an unusual pattern of answers',
};

export const WHOLE_KEY =
  'On most questions, at least twice as many chose one other option as chose the key. The key may belong to another version of the exam, or be shifted by a row. Until that is settled, no other advice on the questions can be given.';

/** A formula is never cut. The page and the report typeset those in double quotes, so code gets single ones. */
export function quoted({ label }: Pick<OptionReview, 'label'>): string {
  const text = plainText(label).replaceAll('\n', ' ') || label;
  const formulas = findFormulas(text);
  const cut = [...text].slice(0, LONGEST_LABEL).join('').length;
  const end = formulas.find(({ start, end }) => start < cut && cut < end)?.end ?? cut;
  const shown = `${text.slice(0, end)}${end < text.length ? '…' : ''}`;
  return formulas.length > 0 && /<(code|pre)\b/i.test(label) ? `‘${shown}’` : `“${shown}”`;
}

/** A paragraph for each fault, or one that says why the question is kept. */
export function reasonsFor(question: QuestionReview, { groups }: QuestionsReview): string[] {
  if (question.faults.length === 0) return [whyKept(question)[1]];
  return question.faults.map(({ kind }) =>
    kind === 'dif' ? describeGaps(question.dif, groups[0].name) : describeFault(kind, question),
  );
}

function describeFault(kind: Exclude<Fault['kind'], 'dif'>, question: QuestionReview): string {
  const { options, suggested, shareCorrect, itemRest, answered } = question;
  const keys = options.filter(({ keyed }) => keyed);
  const key = keys.length > 0 ? `the key, ${keys.map(quoted).join(' or ')}` : 'the key';
  const right = shareCorrect === 0 ? `None of ${counted(answered, 'student')}` : `Only ${percent(shareCorrect)}`;
  const link = `correlation with the rest of the exam ${fixed(itemRest)}`;
  const option = suggested ? quoted(suggested) : '';
  const votes = `${percent(suggested?.share ?? NaN)} chose ${option} and ${percent(shareCorrect)} ${key}.`;
  const links = Number.isNaN(itemRest + (suggested?.correlation ?? NaN))
    ? ''
    : ` Their correlations with the rest of the exam are ${fixed(suggested!.correlation)} and ${fixed(itemRest)}.`;
  switch (kind) {
    case 'wrong-key':
      return `Stronger students prefer ${option} to the key. ${votes}${links} Read the question, and rekey it if ${option} is right.`;
    case 'second-answer':
      return `Stronger students choose ${option} as well as the key. ${votes}${links} If both can be defended, accept both.`;
    case 'doubtful-key':
      return `The answers point to ${option} rather than the key. ${votes}${links} That fits a wrong key, but also a common mistake. Check which is right.`;
    case 'reversed':
      return `Students who did better on the rest of the exam got it right less often (correlation ${fixed(itemRest)}), so it takes marks from the stronger. Check the key and the wording, and drop it unless you find a key that is right.`;
    case 'other-version':
      return `${right} got it right. ${WHOLE_KEY}`;
    case 'rarely-right':
      return `${right} got it right. Check the key, and whether the topic was taught.`;
    case 'weak':
      return `Stronger students got it right hardly more often than weaker ones, if at all (${link}). Check the key and the wording, and whether it belongs in this exam.`;
    case 'misfit':
      return 'The share who got it right does not rise smoothly with ability. An option may mislead students at one level, or the question may test something else.';
  }
}

function describeGaps(comparisons: GroupComparison[], reference: string): string {
  const flagged = comparisons.filter((own) => own.flagged);
  const gaps = flagged
    .slice(0, MOST_GROUPS_NAMED)
    .map(
      ({ group, gap }) =>
        `group ${group} scored ${fixed(100 * Math.abs(gap), 0)} percentage points ${gap < 0 ? 'lower' : 'higher'}`,
    );
  const more =
    flagged.length > gaps.length ? ` It also differs for ${counted(flagged.length - gaps.length, 'more group')}.` : '';
  return `Among students who did equally well overall, ${gaps.join(' and ')} on it than group ${reference}.${more} That does not show that it is unfair: the groups may have been taught differently. Look for wording or context that one group knows better.`;
}

/** In a few words for a table, and in full. */
export function whyKept({ answered, shareCorrect, itemRest }: QuestionReview): [brief: string, full: string] {
  if (answered === 0) return ['no scores', 'Nobody has a score on it.'];
  if (answered < LEAST_ANSWERS)
    return ['too few answers to judge', `With ${counted(answered, 'answer')}, it cannot be judged.`];
  if (shareCorrect === 1)
    return ['right for everyone', 'Everyone got it right. It tells nobody apart, which is no fault.'];
  if (itemRest >= 2 * USEFUL_CORRELATION)
    return ['tells students apart', 'No sign of a fault: stronger students got it right more often.'];
  if (shareCorrect >= EASY_SHARE)
    return ['right for nearly everyone', 'Nearly everyone got it right. It tells few apart, which is no fault.'];
  if (Number.isNaN(itemRest))
    return [
      'too little spread to judge',
      'The scores on it, or on the rest of the exam, do not vary enough to judge it.',
    ];
  return itemRest >= USEFUL_CORRELATION
    ? ['tells students apart a little', 'No sign of a fault: stronger students got it right a little more often.']
    : [
        'weak, but that may be chance',
        'It told these students apart only weakly or not at all, but the evidence is too slight to advise a change.',
      ];
}
