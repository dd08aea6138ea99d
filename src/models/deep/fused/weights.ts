import type { DenseHeap } from '../../../compute/dense-heap';
import type { Address, Matrix } from '../../../compute/kernels';
import type { BlockName, Group, Layout } from '../layout';

export interface Parameter {
  value: Matrix;
  gradient: Matrix;
}

/** The weights in the kernels' memory, followed by their gradients and Adam's two moments. */
export class Weights<Heap extends DenseHeap = DenseHeap> {
  readonly start: Address;
  /** Bytes from a weight to its gradient. */
  readonly span: number;

  constructor(
    readonly heap: Heap,
    readonly layout: Layout,
  ) {
    this.span = 4 * layout.size;
    this.start = heap.allocate(4 * layout.size);
  }

  /** A block as a matrix of `columns`, from `offset` floats into it. */
  parameter(name: BlockName, columns: number, offset = 0): Parameter {
    const address = this.start + 4 * (this.layout.blocks[name].offset + offset);
    return { value: this.heap.describe(address, columns), gradient: this.heap.describe(address + this.span, columns) };
  }

  /** All of a group's weights as one row. */
  group(group: Group): Matrix {
    const blocks = Object.values(this.layout.blocks).filter((block) => block.group === group);
    const last = blocks[blocks.length - 1];
    return this.heap.describe(this.start + 4 * blocks[0].offset, last.offset + last.size - blocks[0].offset);
  }
}
