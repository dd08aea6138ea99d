import * as v from 'valibot';
import type { QuestionPage } from '../../analysis/review/questions/page';
import type { QuestionsReview } from '../../analysis/review/questions/questions';
import type { QuestionRow } from '../../report/review/questions-rows';
import { each, flag, number, numbers, shapeOf, text, texts } from './basics';

const ADVICE = ['keep', 'check', 'rekey', 'drop'] as const;

export const decision = v.variant('kind', [
  v.object({ kind: v.literal('drop') }),
  v.object({ kind: v.literal('rekey'), answers: texts }),
]);

const option = v.object({
  label: text,
  keyed: flag,
  ...each(number, 'option', 'count', 'share', 'correlation', 'credit'),
});
const fault = v.variant('kind', [
  v.object({ kind: v.picklist(['wrong-key', 'second-answer', 'doubtful-key']), option: number }),
  v.object({ kind: v.picklist(['reversed', 'other-version', 'rarely-right', 'weak', 'dif', 'misfit']) }),
]);
const question = v.object({
  ...each(number, 'item', 'answered', 'shareCorrect', 'itemRest', 'discrimination', 'difficulty'),
  ...{ id: text, advice: v.picklist(ADVICE), faults: v.array(fault), suggested: v.nullable(option) },
  ...{ options: v.array(option), otherShare: number, blankShare: number },
  fit: v.object(each(number, 'infit', 'outfit', 'chiSquared', 'freedom', 'chance', 'excess')),
  dif: v.array(
    v.object({
      ...{ group: text, flagged: flag, etsClass: v.picklist(['A', 'B', 'C']) },
      ...each(number, 'answered', 'delta', 'deltaError', 'chiSquared', 'chance', 'gap'),
    }),
  ),
});

export const questions = shapeOf<QuestionsReview>()(
  v.object({
    questions: v.array(question),
    worstFirst: numbers,
    rest: v.picklist(['marks', 'ability']),
    fitGroups: v.picklist(['total', 'ability']),
    groups: v.array(v.object({ name: text, persons: number })),
  }),
);

const times = v.object({
  edges: numbers,
  outcomes: v.array(v.object({ right: flag, median: number, counts: numbers })),
});

/** A dropped question is in no fit, so its page is kept as it was last seen. */
export const evidence = v.object({
  page: shapeOf<QuestionPage>()(
    v.object({
      ...{ item: number, labels: texts, times: v.nullable(times) },
      curve: v.array(v.object(each(number, 'ability', 'share'))),
      bands: v.array(v.object({ ...each(number, 'ability', 'count', 'share', 'low', 'high'), options: numbers })),
    }),
  ),
  row: shapeOf<QuestionRow>()(
    v.object({
      ...question.entries,
      decision: v.optional(decision),
      status: v.picklist([...ADVICE, 'rekeyed', 'dropped']),
    }),
  ),
  review: questions,
});
