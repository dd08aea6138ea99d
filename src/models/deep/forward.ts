import type { Cells } from '../../dataset/dataset';
import { range } from '../../numeric/arrays';
import type { ItemFeatures } from '../../text/features';
import type { Exam } from '../model';
import { emptyOutputs, type Engine, type Inputs, type Outputs } from './engine';
import { layOut, rowOfItem, unknownItemRow, type Layout } from './layout';
import type { NetworkOptions } from './options';
import { predictionRounds, type Round } from './rounds';

/** How cells reach the network, apart from its weights. */
export interface Wiring {
  layout: Layout;
  /** Each item's text; empty when the network reads none. */
  bank: ItemFeatures[];
  /** Each item's row: its own, or the unknown item's if it has no training responses. */
  itemRows: Int32Array;
}

export function layoutFor({ dataset, text }: Exam, { model, experts }: NetworkOptions): Layout {
  const ownExperts = model !== 'mtdirt-tf';
  const widths = text && { stateWidth: text.stateWidth, classicalWidth: text.items[0].classical.length, ownExperts };
  return layOut({ persons: dataset.persons.length, items: dataset.items.length, experts, text: widths });
}

export function wire(train: Exam, options: NetworkOptions): Wiring {
  const layout = layoutFor(train, options);
  const { item } = train.dataset.responses;
  const itemRows = new Int32Array(layout.items).fill(unknownItemRow(layout));
  for (let row = 0; row < item.length; row++) itemRows[item[row]] = rowOfItem(layout, item[row]);
  return { layout, bank: train.text?.items ?? [], itemRows };
}

/** Runs the round's text, and returns its inputs. */
export function beginRound(
  engine: Engine,
  { layout, bank, itemRows }: Wiring,
  cells: Cells,
  { items, rows }: Round,
): Inputs {
  if (layout.text) engine.readText(Array.from(items, (item) => bank[item]));
  const slots = new Int32Array(layout.items);
  items.forEach((item, slot) => (slots[item] = slot));
  const [personRow, itemRow, textSlot] = [0, 0, 0].map(() => new Int32Array(rows.length));
  for (let at = 0; at < rows.length; at++) {
    const item = cells.item[rows[at]];
    personRow[at] = cells.person[rows[at]];
    itemRow[at] = itemRows[item];
    textSlot[at] = slots[item];
  }
  return { personRow, itemRow, textSlot };
}

export async function forward(engine: Engine, wiring: Wiring, cells: Cells, withGates = false): Promise<Outputs> {
  const { layout } = wiring;
  const count = cells.item.length;
  const all = emptyOutputs(count, layout);
  const rounds = layout.text
    ? predictionRounds(cells, layout.items)
    : [{ items: new Int32Array(), rows: range(count) }];
  // All are asked for before any is awaited, so that a GPU is waited for once.
  const asked = rounds.map(async (round) => {
    const outputs = await engine.forward(beginRound(engine, wiring, cells, round), withGates);
    for (let at = 0; at < round.rows.length; at++) {
      all.logit[round.rows[at]] = outputs.logit[at];
      all.logSeconds[round.rows[at]] = outputs.logSeconds[at];
    }
    outputs.gateSums.forEach((sum, gate) => (all.gateSums[gate] += sum));
  });
  await Promise.all(asked);
  return all;
}
