import type { Cells, Responses } from '../../dataset/dataset';
import { range, split } from '../../numeric/arrays';
import { Random } from '../../numeric/random';
import { mean, totalsByKey } from '../../numeric/summaries';
import { tokenCount } from '../../text/features';
import type { RunContext } from '../model';
import type { Attention, Engine } from './engine';
import { forward } from './forward';
import { TOWERS, TRAITS } from './layout';
import { withNetwork, type Network } from './network-model';
import { STREAMS } from './options';
import { itemGroups } from './rounds';

const PANEL_SIZE = 200;
/** Cells predicted at once, which bounds the memory that a large cohort needs. */
const CELLS_AT_ONCE = 1_000_000;

export type Trait = (typeof TRAITS)[number];

export interface Description {
  /** By person or by item. Higher means abler, faster, harder, longer. NaN where there was nothing to learn from. */
  traits: Record<Trait, Float64Array>;
  /** Each gate's mean share per expert over the responses: the person-and-item experts, then any text experts. */
  gates: Record<Trait, number[]>;
  /** By item. Empty without an encoder. */
  attention: Attention[];
}

export function describeNetwork(
  network: Network,
  responses: Responses,
  seed: number,
  run: RunContext,
): Promise<Description> {
  return withNetwork(network, run, async (engine) => ({
    traits: await traits(engine, network, responses, new Random(seed, STREAMS.panel)),
    gates: await gateShares(engine, network, responses),
    attention: await attention(engine, network),
  }));
}

/**
 * Every tower sees both person and item, so no tower's output belongs to one of them. The traits are instead the
 * row and column effects of the predictions over one common panel: logit ≈ ability − difficulty, and
 * ln seconds ≈ time intensity − speed, with ability and speed centred on zero.
 */
async function traits(
  engine: Engine,
  network: Network,
  responses: Responses,
  random: Random,
): Promise<Description['traits']> {
  const sizes = { person: network.layout.persons, item: network.layout.items };
  const effects = async (
    side: keyof Cells,
    other: keyof Cells,
  ): Promise<Record<'logit' | 'logSeconds', Float64Array>> => {
    const panel = random.shuffle(Int32Array.from(new Set(responses[other]))).subarray(0, PANEL_SIZE);
    const [logit, logSeconds] = [responses.correct, responses.seconds].map((outcomes) =>
      Float64Array.from(totalsByKey(outcomes, responses[side], sizes[side]).counts, (count) => (count > 0 ? 0 : NaN)),
    );
    for (const part of split(range(sizes[side]), Math.ceil((sizes[side] * panel.length) / CELLS_AT_ONCE))) {
      const cells = {
        person: new Int32Array(part.length * panel.length),
        item: new Int32Array(part.length * panel.length),
      };
      part.forEach((index, at) => {
        cells[side].fill(index, at * panel.length, (at + 1) * panel.length);
        cells[other].set(panel, at * panel.length);
      });
      const outputs = await forward(engine, network, cells);
      const owners = cells[side];
      for (let cell = 0; cell < owners.length; cell++) {
        logit[owners[cell]] += outputs.logit[cell] / panel.length;
        logSeconds[owners[cell]] += outputs.logSeconds[cell] / panel.length;
      }
    }
    return { logit, logSeconds };
  };
  const persons = await effects('person', 'item');
  const items = await effects('item', 'person');
  const [meanLogit, meanTime] = [mean(persons.logit), mean(persons.logSeconds)];
  return {
    ability: persons.logit.map((logit) => logit - meanLogit),
    speed: persons.logSeconds.map((time) => meanTime - time),
    difficulty: items.logit.map((logit) => -logit),
    timeIntensity: items.logSeconds,
  };
}

async function gateShares(engine: Engine, network: Network, cells: Cells): Promise<Description['gates']> {
  const { gateSums } = await forward(engine, network, cells, true);
  const sharesOf = (tower: number): number[] =>
    Array.from(range(network.layout.allExperts), (expert) => gateSums[expert * TOWERS + tower] / cells.item.length);
  return Object.fromEntries(TRAITS.map((trait, tower) => [trait, sharesOf(tower)])) as Description['gates'];
}

async function attention(engine: Engine, { layout, bank }: Network): Promise<Attention[]> {
  const byItem: Attention[] = [];
  if (!layout.text?.stateWidth) return byItem;
  for (const group of itemGroups(range(bank.length))) {
    const items = Array.from(group, (item) => bank[item]);
    engine.readText(items);
    const { tokens, sentences } = await engine.attention();
    let [token, sentence] = [0, 0];
    for (const item of items) {
      byItem.push({
        tokens: tokens.slice(token, (token += tokenCount(item))),
        sentences: sentences.slice(sentence, (sentence += item.sentenceLengths.length)),
      });
    }
  }
  return byItem;
}
