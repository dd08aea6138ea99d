// On simulated exams, whose truth is known: how near reliability and the error at the pass mark come to it, and how fast marks are rescored.
import { simulatedExam } from '../scripts/simulated-exam';
import { fitBasis } from '../src/analysis/review/basis';
import { applyDecisions } from '../src/analysis/review/decisions';
import { gradesOf, rescoringOf } from '../src/analysis/review/students/grades';
import {
  consistencyOf,
  empiricalReliability,
  errorAt,
  trustedReliability,
} from '../src/analysis/review/students/reliability';
import { simulateResponses } from '../src/dataset/simulate';
import { sigmoid } from '../src/numeric/logistic';
import { mean, quantiles, variance } from '../src/numeric/summaries';

const EXAMS = 200;
const SHAPES = [
  { persons: 25, items: 20 },
  { persons: 300, items: 60 },
  { persons: 300, items: 200, shown: 40 },
];
/** Students of these abilities set the pass marks. */
const ABILITIES = [-1, 0, 1];
const RELIABILITY_EXAMS = 40;
const RELIABILITY_SHAPES = [
  { persons: 25, items: 10 },
  { persons: 25, items: 40 },
  { persons: 100, items: 20 },
  { persons: 200, items: 100 },
  { persons: 200, items: 300 },
  { persons: 300, items: 200, shown: 40 },
];
/** Times the usual slopes. At zero, the answers are random. */
const STRENGTHS = [0, 0.5, 1];
const LARGE = [
  { persons: 20_000, items: 200 },
  { persons: 50_000, items: 2000, shown: 40 },
];

export async function benchStudents(): Promise<void> {
  console.log(
    `\nThe estimated error at the pass mark over the true one, in ${EXAMS} simulated exams: median (5% to 95%)`,
  );
  console.table(
    SHAPES.map((shape) => ({
      ...shape,
      ...Object.fromEntries(ABILITIES.map((ability) => [`pass at ability ${ability}`, errorRatios(shape, ability)])),
    })),
  );
  console.log(`The reliability of ability and its excess over the true one, in ${RELIABILITY_EXAMS} simulated exams`);
  console.table(RELIABILITY_SHAPES.flatMap((shape) => STRENGTHS.map((strength) => reliabilities(shape, strength))));
  console.log('Seconds to drop a question and find who crosses the pass mark, under Node');
  console.table(
    LARGE.map((shape) => {
      const { dataset } = simulatedExam(shape).exam;
      const started = performance.now();
      rescoringOf(dataset, applyDecisions(dataset, new Map([['i0', { kind: 'drop' }]])), 0.6);
      return { ...shape, seconds: Number(((performance.now() - started) / 1000).toFixed(2)) };
    }),
  );
}

function errorRatios(shape: (typeof SHAPES)[number], ability: number): string {
  const length = shape.shown ?? shape.items;
  const ratios = Float64Array.from({ length: EXAMS }, (_, seed) => {
    const { exam, truth } = simulatedExam({ ...shape, seed: seed + 1 });
    const chances = truth.items.map(({ discrimination, difficulty }) =>
      sigmoid(discrimination * (ability - difficulty)),
    );
    const trueError = Math.sqrt(length * mean(chances.map((chance) => chance * (1 - chance))));
    const { marksError } = consistencyOf(exam.dataset);
    return errorAt(mean(chances), gradesOf(exam.dataset, null), marksError)(length) / trueError;
  });
  const [middle, low, high] = quantiles(ratios, [0.5, 0.05, 0.95]).map((ratio) => ratio.toFixed(2));
  return `${middle} (${low} to ${high})`;
}

/** The true reliability is the squared correlation of the estimates with the true abilities. */
function reliabilities(shape: (typeof RELIABILITY_SHAPES)[number], strength: number): object {
  const trials = Array.from({ length: RELIABILITY_EXAMS }, (_, at) => {
    const { exam, truth } = simulatedExam({ ...shape, seed: at + 1 });
    const items = truth.items.map((item) => ({ ...item, discrimination: strength * item.discrimination }));
    const { responses, ability } = simulateResponses(items, shape.persons, at + 1, shape.shown);
    const dataset = { ...exam.dataset, responses: { ...responses, seconds: responses.seconds.fill(NaN) } };
    const estimates = fitBasis(dataset, undefined, true).traits.ability!;
    const raw = empiricalReliability(estimates);
    const shown = trustedReliability(raw, consistencyOf(dataset).alpha, dataset);
    const covariance =
      mean(estimates.value.map((value, at) => value * ability[at])) - mean(estimates.value) * mean(ability);
    return { raw, shown, real: covariance ** 2 / (variance(estimates.value) * variance(ability)) };
  });
  const excess = (name: 'raw' | 'shown'): string => mean(trials.map((own) => own[name] - own.real)).toFixed(2);
  const shown = trials.filter((own) => !Number.isNaN(own.shown)).length;
  return { ...shape, strength, 'excess of all': excess('raw'), 'exams shown': shown, 'their excess': excess('shown') };
}
