import { simulatedExam } from '../../scripts/simulated-exam';
import { range } from '../../src/numeric/arrays';
import { sigmoid } from '../../src/numeric/logistic';
import { Random } from '../../src/numeric/random';

/**
 * A simulated exam with what LNIRT lacks: three topics, each person's own order of items, spells of hurry that cost
 * accuracy, persons whose times vary more than others', and long pauses.
 */
export function richExam({ persons, items, seed = 1 }) {
  const { exam, truth } = simulatedExam({ persons, items, seed });
  const { responses } = exam.dataset;
  const random = new Random(seed, 7);
  responses.position = new Float64Array(persons * items);
  for (let person = 0; person < persons; person++) {
    const topics = [0, 1, 2].map(() => 0.8 * random.normal());
    const noise = 0.3 * Math.exp(0.3 * random.normal());
    let hurry = 0;
    random.shuffle(range(items)).forEach((item, place) => {
      const row = person * items + item;
      const { discrimination, difficulty, timeIntensity } = truth.items[item];
      hurry = 0.85 * hurry + 0.18 * random.normal();
      const logit = discrimination * (truth.ability[person] + topics[item % 3] - difficulty) - hurry;
      const pause = random.uniform() < 0.02 ? 1.5 : 0;
      responses.position[row] = place + 1;
      responses.correct[row] = Number(random.uniform() < sigmoid(logit));
      responses.seconds[row] = Math.exp(timeIntensity - truth.speed[person] - hurry + noise * random.normal() + pause);
    });
  }
  return exam;
}
