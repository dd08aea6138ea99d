import * as v from 'valibot';
import type { Overview } from '../../analysis/overview';
import type { Decisions } from '../../analysis/review/decisions';
import type { Responding } from '../../analysis/review/responding/responding';
import type { Review, ReviewOptions } from '../../analysis/review/review';
import type { StudentsReview } from '../../analysis/review/students/students';
import type { Timing } from '../../analysis/review/timing/timing';
import { doubles, each, flag, flags, integers, number, numbers, shapeOf, text, texts } from './basics';
import { ITEM } from './exam';
import { estimate } from './review-fit';
import { decision, questions } from './review-questions';

export const decisions = shapeOf<Decisions>()(v.map(text, decision));

export const reviewOptions = shapeOf<ReviewOptions>()(
  v.object({ ...each(v.nullable(number), 'passMark', 'minutes'), suspectItems: texts, extraTime: texts, seed: number }),
);

const overview = shapeOf<Overview>()(
  v.object({
    ...each(number, 'persons', 'items', 'responses', 'shareCorrect', 'marks', 'medianSeconds'),
    ...each(flag, 'hasTimes', 'hasText'),
    firstResponses: v.array(v.object({ person: text, item: text, correct: number, seconds: number })),
    firstTexts: v.array(v.object({ id: text, text })),
  }),
);

const change = v.object(each(v.object({ value: number, chance: number }), 'time', 'score'));
const uncertain = v.object(each(number, 'value', 'low', 'high'));
const TIME_COLUMNS = each(doubles, 'seconds', 'needed', 'effort', 'notReached', 'rushed');

const timing = shapeOf<Timing>()(
  v.object({
    ...{ ...each(flag, 'inferred', 'hurried', 'costly'), cohort: integers },
    verdict: v.picklist(['short', 'tight', 'early', 'enough', 'open']),
    design: v.picklist(['open', 'one', 'several']),
    order: v.object(each(flag, 'guessed', 'fixed')),
    counts: v.object(each(number, 'unfinished', 'rushed', 'ranOut')),
    ceiling: v.nullable(v.object(each(number, 'seconds', 'at', 'beyond'))),
    ...each(v.nullable(change), 'behindChange', 'cohortChange'),
    need: v.nullable(
      v.object({
        totals: doubles,
        ...each(number, 'persons', 'worth', 'setAside'),
        most: uncertain,
        nearlyAll: uncertain,
      }),
    ),
    guessing: v.nullable(
      v.object({
        ...each(number, 'count', 'persons', 'share', 'right', 'rightOtherwise', 'rightByChance'),
        like: v.picklist(['chance', 'worse', 'knowledge', 'unknown']),
      }),
    ),
    positions: v.array(v.object(each(number, 'first', 'last', 'notReached', 'rapid', 'timeBehind', 'timeOthers'))),
    persons: v.object({ ...TIME_COLUMNS, ranOut: flags, beyondCeiling: flags }),
    items: v.object(TIME_COLUMNS),
  }),
);

const TESTS = ['suspect', 'leak', 'pair', 'scores', 'times'] as const;
const tests = v.array(v.picklist(TESTS));

const responding = shapeOf<Responding>()(
  v.object({
    ...{ tests, tested: number, uncorrected: number, suspectItems: numbers, leakedItems: numbers },
    persons: v.object({
      ...each(doubles, 'reviewScore', 'falseDiscoveryRate', 'speed', 'place'),
      chances: v.object(each(doubles, ...TESTS)),
      classical: v.object({
        ...each(doubles, 'lz', 'lzStar', 'timeChi2', 'timeDf'),
        ...each(doubles, 'preknowledgeScore', 'preknowledgeTime', 'preknowledgeBoth'),
      }),
    }),
    reasons: v.map(number, tests),
    pairs: v.array(
      v.object({
        persons: v.tuple([number, number]),
        ...each(
          number,
          'chance',
          'shared',
          'same',
          'expectedSame',
          'sameWrong',
          'timeCorrelation',
          'answersZ',
          'timesZ',
        ),
      }),
    ),
    pace: v.nullable(v.object(each(doubles, 'speed', 'intensity', 'loading', 'lean', 'scale'))),
  }),
);

const result = v.nullable(v.picklist(['pass', 'fail', 'incomplete']));
const precision = v.object(each(number, 'ability', 'information', 'error'));
const BAND = each(number, 'from', 'to', 'students');

const students = shapeOf<StudentsReview>()(
  v.object({
    ...each(number, 'alpha', 'marksError', 'abilityReliability'),
    ...{ ability: estimate, speed: v.nullable(estimate), groups: texts, margins: doubles, tooClose: flags },
    grades: v.object({
      ...each(doubles, 'marks', 'available', 'share'),
      commonTotal: number,
      results: v.array(result),
    }),
    information: v.object({ curve: v.array(precision), atPassMark: v.nullable(precision) }),
    distribution: v.object({
      ...{ unit: v.picklist(['marks', 'percent']), highest: number, passEdge: v.nullable(number) },
      bands: v.array(v.object(BAND)),
    }),
    map: v.array(v.object({ ...BAND, items: numbers })),
  }),
);

const grade = v.object({ result, ...each(number, 'share', 'marks', 'available') });
const crossings = v.array(v.object({ id: text, before: grade, after: grade }));

export const review = shapeOf<Review>()(
  v.object({
    ...{ overview, questions, decisions, timing, responding, students, options: reviewOptions },
    ...{ ...each(texts, 'persons', 'standIns', 'cautions'), extraTime: flags, converged: flag },
    items: v.array(v.object(ITEM)),
    rescoring: v.nullable(v.object({ raised: number, lowered: number, nowPass: crossings, noLongerPass: crossings })),
  }),
);
