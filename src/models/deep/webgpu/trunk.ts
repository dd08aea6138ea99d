import type { AdamSettings, Address, Matrix } from '../../../compute/kernels';
import type { GpuHeap } from '../../../compute/webgpu/gpu-heap';
import { adamArguments } from '../../../compute/webgpu/gpu-kernels';
import { bitsOf } from '../../../compute/webgpu/inbox';
import type { Batch, Inputs, LossWeights } from '../engine';
import type { TextBranch } from '../fused/text-branch';
import type { Parameter, Weights } from '../fused/weights';
import type { BlockName } from '../layout';
import { BATCH_SIZE } from '../rounds';
import { linksOf, tapeOf } from './tape';

/** In the order of `Trunk` in trunk.wgsl. */
const SHARED: BlockName[] = [
  'inputBias',
  'expertWeights',
  'expertBiases',
  'towerWeights',
  'towerBiases',
  'headWeights',
  'headBiases',
];
/** For a workgroup of sum-products.wgsl. */
const TRIPLES = 16;

/** The part of the network that runs for every response, as three dispatches a batch and one for its rows' step. */
export class Trunk {
  /** The loss is added up here. */
  readonly loss: Address;
  private readonly rows: Parameter;
  /** The arguments that every call of trunk.wgsl starts with. */
  private readonly wiring: number[];
  private readonly tape: number[];
  private readonly triples: [start: number, count: number];
  /** What scatter.wgsl adds where, and which of the batch's lists names the rows. */
  private readonly scatters: { given: number[]; list: number }[];
  /** Where the last batch's persons, items and text slots lie in the inbox. */
  private batch = { lists: [] as number[], count: 0 };

  constructor(
    private readonly heap: GpuHeap,
    weights: Weights,
    text: TextBranch | null,
  ) {
    const { experts, allExperts, rowWidth, expertColumns } = weights.layout;
    const columns = tapeOf(weights.layout);
    const [units, gradients] = [0, 1].map(() => heap.matrix(BATCH_SIZE, columns.one + 1));
    this.tape = [...heap.view(units), ...heap.view(gradients)];
    this.rows = weights.parameter('rows', rowWidth);
    const addedFrom = rowWidth - (text ? heap.width(text.addend.value) : 0);
    this.wiring = [
      ...[experts, allExperts, ...Object.values(columns)],
      ...SHARED.map((name) => heap.view(weights.parameter(name, 1).value)[0]),
      ...heap.view(this.rows.value),
      ...[...heap.view((text?.addend ?? this.rows).value), addedFrom],
      ...heap.view((text?.outputs ?? this.rows).value),
    ];

    const scatter = ({ gradient: table }: Parameter, first: number, list: number) => {
      const width = heap.width(table);
      return { given: [...heap.view(table), ...heap.view(heap.columns(gradients, first, width)), width], list };
    };
    this.scatters = [scatter(this.rows, 0, 0), scatter(this.rows, 0, 1)];
    if (text) this.scatters.push(scatter(text.addend, addedFrom, 2));
    if (text?.outputs) this.scatters.push(scatter(text.outputs, columns.outputs + expertColumns, 2));

    this.loss = heap.allocate(1);
    const first = (weights.start + weights.span) / 4;
    const links = linksOf(weights.layout).flatMap(({ weight, unit, gradient }) => [first + weight, unit, gradient]);
    const triples = Int32Array.from([...links, this.loss / 4, columns.one, columns.one]);
    const table = heap.allocate(triples.length);
    heap.write(table, triples);
    this.triples = [table / 4, triples.length / 3];
  }

  /** Writes each response's logit and ln seconds, and its gates' shares. */
  forward(inputs: Inputs, predictions: Matrix, gates: Matrix): void {
    const { heap } = this;
    const given = [...this.wiring, ...this.send(inputs), 0, ...heap.view(predictions), ...heap.view(gates)];
    heap.run('trunk', inputs.personRow.length, given);
  }

  backward(batch: Batch, { score, time, balance }: LossWeights): void {
    const { heap, tape, triples, scatters } = this;
    const { lists, count } = (this.batch = { lists: this.send(batch), count: batch.personRow.length });
    const outcomes = [heap.send(batch.score), bitsOf(score), heap.send(batch.logSeconds), bitsOf(time)];
    heap.run('trunk', count, this.wiring.concat(lists, 1, tape, outcomes, bitsOf(balance)));
    heap.run('sumProducts', Math.ceil(triples[1] / TRIPLES), [...triples, ...tape, count]);
    const jobs = [count];
    for (const { given, list } of scatters) jobs.push(...given, lists[list]);
    heap.run('scatter', scatters.length * count, jobs);
  }

  /** Follows `backward`, with no await between. */
  stepRows(shrinkScales: Address, settings: AdamSettings): void {
    const { heap, rows } = this;
    const { lists, count } = this.batch;
    const table = [...heap.view(rows.value), heap.width(rows.value), shrinkScales / 4];
    heap.run('adamRows', 2 * count, table.concat(adamArguments(settings), count, lists));
  }

  private send({ personRow, itemRow, textSlot }: Inputs): number[] {
    return [this.heap.send(personRow), this.heap.send(itemRow), this.heap.send(textSlot)];
  }
}
