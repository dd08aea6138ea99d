import { expect, test } from 'vitest';
import { predictFromMeans } from '../../src/models/means-baseline';
import { worstError } from '../support/compare';
import { datasetOf } from '../support/read';

test('the baseline adds shrunken person and item means', () => {
  // ln t is 4 ± 1 by person and the same on each item; a is right on three items and b on one.
  const rows = ['a', 'b'].flatMap((person, slow) =>
    [0, 1, 2, 3].map(
      (item) => `${person},Q${item},${Number((item === 3 * slow) === !!slow)},${Math.exp(3 + 2 * slow)}`,
    ),
  );
  const dataset = datasetOf(`person,item,correct,seconds\n${rows.join('\n')}`);
  const { logSeconds, seconds, logit } = predictFromMeans(dataset, {
    person: Int32Array.of(0, 1),
    item: Int32Array.of(1, 2),
  });
  // Four responses and one at the overall mean keep four fifths of a person's deviation, and leave residuals of 0.2.
  expect(worstError(logSeconds, [3.2, 4.8])).toBeLessThan(1e-6);
  expect(worstError(seconds, [Math.exp(3.22), Math.exp(4.82)])).toBeLessThan(1e-3);
  // The scores vary no more than chance would make them, so everyone gets the overall half.
  expect(worstError(logit, [0, 0])).toBeLessThan(1e-6);
});
