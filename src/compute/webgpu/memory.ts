/** A run of 32-bit words. */
export interface Span {
  start: number;
  count: number;
}

/** The one buffer that all of a device's fits live in, so that one dispatch can reach them all. */
export class Memory {
  buffer: GPUBuffer;
  /** In order of address. */
  private readonly taken: Span[] = [];

  constructor(private readonly device: GPUDevice) {
    this.buffer = this.create(0);
  }

  /** The first gap that is large enough, cleared. */
  take(count: number): Span {
    let [start, place] = [0, 0];
    for (; place < this.taken.length && this.taken[place].start - start < count; place++)
      start = this.taken[place].start + this.taken[place].count;
    const encoder = this.device.createCommandEncoder();
    const before = this.buffer;
    const needed = 4 * (start + count);
    if (needed > before.size) {
      const { maxStorageBufferBindingSize, maxBufferSize } = this.device.limits;
      const most = Math.min(maxStorageBufferBindingSize, maxBufferSize);
      if (needed > most) throw new Error('the work does not fit in its memory');
      this.buffer = this.create(Math.min(most, Math.max(needed, 2 * before.size)));
      encoder.copyBufferToBuffer(before, 0, this.buffer, 0, before.size);
    }
    encoder.clearBuffer(this.buffer, 4 * start, 4 * count);
    this.device.queue.submit([encoder.finish()]);
    if (before !== this.buffer) before.destroy();
    this.taken.splice(place, 0, { start, count });
    return this.taken[place];
  }

  giveBack(span: Span): void {
    this.taken.splice(this.taken.indexOf(span), 1);
  }

  /** It lands before any call that is still waiting, so it suits only words that those do not use. */
  upload(start: number, values: Float32Array): void {
    this.device.queue.writeBuffer(this.buffer, 4 * start, values as Float32Array<ArrayBuffer>);
  }

  private create(size: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
  }
}
