import * as v from 'valibot';
import type { Forecast } from '../../models/questions/results';
import { each, flag, number, shapeOf, text } from './basics';
import { ITEM, STATISTICS } from './exam';
import { textBasis } from './fits';

const estimate = v.object(each(number, 'expected', 'low', 'high', 'scored'));
const heldOut = v.object({
  ...each(number, 'items', 'folds', 'coverage'),
  rmse: v.object(each(number, 'mean', 'length', 'text')),
  clearGain: flag,
});
const check = v.object({ basis: textBasis, knownItems: number, group: number, heldOut: v.nullable(heldOut) });

export const forecast = shapeOf<Forecast>()(
  v.object({
    questions: v.array(
      v.object({
        ...{ ...ITEM, ...each(v.nullable(estimate), 'share', 'time'), pilot: v.object(STATISTICS) },
        similar: v.array(v.object({ ...STATISTICS, id: text, text, similarity: number })),
      }),
    ),
    check: v.object(each(v.nullable(check), 'share', 'time')),
  }),
);
