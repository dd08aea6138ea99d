import { expect, test } from 'vitest';
import { against, fitted, referenceExam } from '../support/classical';
import { correlation, worstError, worstRatio } from '../support/compare';

test('without priors, the 2PL and its EAP scores are mirt’s', async () => {
  const { items, persons, summary } = await fitted(referenceExam('responses'), { model: '2pl', priors: false });
  expect(summary).toMatchObject({ converged: true, logLikelihood: expect.closeTo(-8666.486, 2) });
  const [item, person] = [against(items, 'mirt-items'), against(persons, 'mirt-persons')];
  for (const [of, column] of [
    [item, 'discrimination'],
    [item, 'difficulty'],
    [person, 'ability'],
  ]) {
    expect(worstError(...of(column)), column).toBeLessThan(0.001);
    expect(worstRatio(...of(`${column}_se`)), column).toBeLessThan(0.005);
  }
});

// This exam is long enough for the standard errors to be approximated.
test.each([
  ['plain', false],
  ['priors', true],
])('with missing cells and a wrong key, the 2PL is mirt’s: %s', async (name, priors) => {
  const { items } = await fitted(referenceExam('gappy-responses'), { model: '2pl', priors });
  const item = against(items, `gappy-mirt-${name}`);
  expect(item('discrimination')[0][0]).toBeLessThan(-0.3);
  for (const column of ['discrimination', 'intercept']) {
    expect(worstError(...item(column)), column).toBeLessThan(0.001);
    expect(worstRatio(...item(`${column}_se`)), column).toBeLessThan(0.05);
  }
});

test('without priors, LNRT is nlme’s mixed model', async () => {
  const { items, persons } = await fitted(referenceExam('gappy-responses'), { model: 'lnrt', priors: false });
  const item = against(items, 'gappy-nlme-items');
  expect(worstError(...item('time_intensity'))).toBeLessThan(0.001);
  expect(worstError(...item('time_discrimination'))).toBeLessThan(0.001);
  expect(worstRatio(...item('time_intensity_se'))).toBeLessThan(0.05);
  expect(worstError(...against(persons, 'gappy-nlme-persons')('speed'))).toBeLessThan(0.001);
});

test.each(['fast', 'mcmc'])('LNIRT agrees with the R package: %s', async (method) => {
  const { items, persons, summary } = await fitted(referenceExam('responses'), { model: 'lnirt', method, chains: 2 });
  const [item, person] = [against(items, 'lnirt-items'), against(persons, 'lnirt-persons')];
  const spread = Math.sqrt(0.347);
  expect(summary.converged).toBe(true);
  const pairs = {
    ability: person('ability', (row) => row.ability / spread),
    speed: person('speed'),
    difficulty: item('difficulty', (row) => row.b / (row.a * spread)),
    discrimination: item('discrimination', (row) => 1.702 * row.a * spread),
    timeIntensity: item('time_intensity'),
    // The package's variances are too large by about 10 / persons.
    timeDiscrimination: item('time_discrimination', (row) => (row.sigma2 - 10 / 500) ** -0.5),
  };
  const MOST_ERROR = {
    ability: 0.2,
    speed: 0.02,
    difficulty: 0.2,
    discrimination: 0.2,
    timeIntensity: 0.01,
    timeDiscrimination: 0.1,
  };
  for (const [name, pair] of Object.entries(pairs)) {
    expect(correlation(...pair), name).toBeGreaterThan(name === 'discrimination' ? 0.95 : 0.99);
    expect(worstError(...pair), name).toBeLessThan(MOST_ERROR[name]);
  }
  expect(summary.population.abilitySpeedCorrelation).toBeCloseTo(0.0607 / Math.sqrt(0.347 * 0.0887), 1);
});
