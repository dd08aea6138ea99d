// What an engine computes on fixed inputs. It runs under Node and in the browser.
import { simulatedExam } from '../../scripts/simulated-exam';
import { beginRound } from '../../src/models/deep/forward';
import { blockOf } from '../../src/models/deep/layout';
import { Trainer } from '../../src/models/deep/trainer';
import { range, take } from '../../src/numeric/arrays';
import { Random } from '../../src/numeric/random';

/** Lengths that are no multiple of a vector, a one-token sentence, and an item with no text. */
const unevenSentences = (item) => [[3, 7], [1], [], [5, 2, 9], [13]][item % 5];

export const CASES = {
  'no text': { experts: 3 },
  'one expert': { experts: 1 },
  'classical features': { experts: 2, text: { stateWidth: 0, sentenceLengths: () => [] } },
  'token states': { experts: 3, text: { stateWidth: 24, sentenceLengths: unevenSentences } },
  'text fed to the experts': {
    model: 'mtdirt-tf',
    experts: 3,
    text: { stateWidth: 12, sentenceLengths: unevenSentences },
  },
  'balanced gates': {
    model: 'mtdirt-etf',
    experts: 3,
    gateBalance: 2,
    text: { stateWidth: 8, sentenceLengths: unevenSentences },
  },
  'scores alone': { experts: 2, alpha: 1 },
  'times alone': { experts: 2, alpha: 0 },
  'eight experts and wide states': {
    experts: 8,
    text: { stateWidth: 136, sentenceLengths: (item) => [1 + 9 * item, 2] },
  },
  'five experts and narrow states': { experts: 5, text: { stateWidth: 4, sentenceLengths: unevenSentences } },
};

/** With partial credit, missing scores, missing times and times under a second. */
export function awkwardExam(name, shape = { persons: 31, items: 11 }) {
  const { exam } = simulatedExam({ ...shape, text: CASES[name].text });
  const { correct, seconds } = exam.dataset.responses;
  for (let row = 0; row < correct.length; row++) {
    if (row % 7 === 0) correct[row] = 0.25;
    if (row % 13 === 0) correct[row] = NaN;
    if (row % 5 === 0) seconds[row] = NaN;
    if (row % 17 === 0) seconds[row] = 0.4;
  }
  return exam;
}

/** Groups of named arrays: `outputs`, `gradients` by block, and `training`. */
export async function probe(name, createEngine) {
  const exam = awkwardExam(name);
  // Under some seeds a ReLU lies within rounding of its edge, and two correct engines part ways there.
  const options = { alpha: 0.4, gateBalance: 0, seed: 8, ...CASES[name] };
  const trainer = new Trainer(exam, options);
  const { wiring } = trainer;
  const { responses } = exam.dataset;
  const byBlock = (flat) =>
    Object.fromEntries(
      Object.entries(wiring.layout.blocks)
        .filter(([, block]) => block.size > 0)
        .map(([block, place]) => [block, Array.from(blockOf(flat, place))]),
    );

  let engine = await createEngine(wiring);
  // Far enough from the start for the gates and the attention to be uneven.
  const random = new Random(9);
  engine.write(trainer.initialWeights.map((weight) => weight + 0.15 * random.normal()));
  const round = { items: range(wiring.bank.length), rows: random.shuffle(range(responses.item.length)).slice(0, 203) };
  const cells = { person: take(responses.person, round.rows), item: take(responses.item, round.rows) };
  const inputs = beginRound(engine, wiring, round.items, cells);
  const forward = await engine.forward(inputs, true);
  const attention = exam.text?.stateWidth ? await engine.attention() : {};
  const batch = {
    ...inputs,
    score: Float32Array.from(take(responses.correct, round.rows)),
    logSeconds: Float32Array.from(take(responses.seconds, round.rows), Math.log),
  };
  engine.backward(batch, { score: 0.002, time: 0.003, balance: 0.001 * options.gateBalance });
  engine.backwardText();
  const outputs = Object.entries({ ...forward, ...attention, loss: [await engine.takeLoss()] });
  const gradients = byBlock(await engine.gradient());
  engine.dispose();

  engine = await createEngine(wiring);
  engine.write(trainer.initialWeights);
  const lossCurve = [];
  let last;
  for (let epoch = 0; epoch < 6; epoch++) lossCurve.push((last = await trainer.runEpoch(engine)).loss);
  engine.write(last.averaged);
  const { logit } = await engine.forward(beginRound(engine, wiring, round.items, cells), false);
  engine.dispose();
  return {
    outputs: Object.fromEntries(outputs.map(([key, values]) => [key, Array.from(values)])),
    gradients,
    training: { lossCurve, logit: Array.from(logit) },
  };
}
