import * as v from 'valibot';
import type { Estimates } from '../../analysis/estimates';
import type { Results } from '../../jobs/results';
import { dictionary, doubles, each, flag, number, shapeOf, singles, text, texts } from './basics';
import { ITEM } from './exam';
import { accuracy, difference, fitSummary, flatFields, FOLD, holdOut, model } from './fits';

const OF_PERSON = flatFields('ability', 'speed', 'abilityWithTime');
const OF_ITEM = flatFields('difficulty', 'timeIntensity', 'discrimination', 'intercept', 'timeDiscrimination');

const estimates = shapeOf<Estimates>()(
  v.object({
    persons: v.object({
      ...each(v.optional(doubles), ...OF_PERSON, 'group'),
      ...each(doubles, 'ability', 'speed', 'answered', 'shareCorrect', 'marks'),
      id: texts,
    }),
    items: v.array(
      v.object({
        ...each(v.optional(number), ...OF_ITEM, 'group'),
        ...each(number, 'difficulty', 'timeIntensity', 'answered', 'shareCorrect'),
        ...ITEM,
      }),
    ),
    personFields: v.array(v.picklist(OF_PERSON)),
    itemFields: v.array(v.picklist(OF_ITEM)),
    grouped: flag,
    cautions: texts,
  }),
);

const sentence = v.object({ share: number, runs: v.array(v.object({ text, share: v.nullable(number) })) });

export const results = shapeOf<Results>()(
  v.object({
    ...{ summary: fitSummary, estimates, attention: v.array(v.array(sentence)), scoringFile: v.nullable(text) },
    traces: v.nullable(v.object({ firstSweep: number, lastSweep: number, quantities: dictionary(v.array(singles)) })),
    evaluation: v.object({
      ...{ model, holdOut, seed: number, converged: flag, timeCoverage: number, differences: v.array(difference) },
      ...each(v.nullable(accuracy), 'pooled', 'baseline'),
      folds: v.array(v.object({ ...FOLD, baseline: accuracy })),
    }),
    downloads: v.object(each(text, 'persons', 'items', 'summary')),
  }),
);

export const newStudents = v.object({ name: text, estimates, notes: texts, csv: text });
