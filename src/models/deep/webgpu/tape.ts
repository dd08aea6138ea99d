import { EXPERT_DEPTH, TOWER_DEPTH, TOWERS, WIDTH, type BlockName, type Layout } from '../layout';

/** The columns in which trunk.wgsl leaves a response's units, and their gradients. The first layer starts at zero. */
export function tapeOf({ expertColumns, rowWidth, allExperts }: Layout) {
  const outputs = rowWidth + (EXPERT_DEPTH - 1) * expertColumns;
  const mixed = outputs + allExperts * WIDTH;
  const traits = mixed + (TOWER_DEPTH + 1) * TOWERS * WIDTH;
  return { gates: expertColumns, hidden: rowWidth, outputs, mixed, traits, one: traits + TOWERS };
}

/** A shared weight's gradient is the sum, over a batch, of one unit times another's gradient. */
export interface Link {
  /** In the flat weights. */
  weight: number;
  unit: number;
  gradient: number;
}

export function linksOf(layout: Layout): Link[] {
  const { hidden, mixed, traits, one } = tapeOf(layout);
  const { expertColumns, blocks } = layout;
  const towerColumns = TOWERS * WIDTH;
  const over = (name: BlockName, link: (index: number) => [unit: number, gradient: number]): Link[] =>
    Array.from({ length: blocks[name].size }, (_, index) => {
      const [unit, gradient] = link(index);
      return { weight: blocks[name].offset + index, unit, gradient };
    });
  /** Levels and networks lie in one order among the weights and on the tape. */
  const dense = (name: BlockName, inputAt: (row: number) => number, output: number): Link[] =>
    over(name, (index) => {
      const row = Math.floor(index / WIDTH);
      return [inputAt(row), output + row - (row % WIDTH) + (index % WIDTH)];
    });
  return [
    ...over('inputBias', (index) => [one, index]),
    ...dense('expertWeights', (row) => (row < expertColumns ? row : hidden + row - expertColumns), hidden),
    ...over('expertBiases', (index) => [one, hidden + index]),
    ...dense('towerWeights', (row) => mixed + row, mixed + towerColumns),
    ...over('towerBiases', (index) => [one, mixed + towerColumns + index]),
    ...over('headWeights', (index) => [traits - towerColumns + index, traits + Math.floor(index / WIDTH)]),
    ...over('headBiases', (index) => [one, traits + index]),
  ];
}
