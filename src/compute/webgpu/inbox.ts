/** The words that travel with one submission: its calls' arguments, and the arrays that they name. */
export class Inbox {
  private words = new Uint32Array(1 << 16);
  private used = 0;
  private buffer: GPUBuffer | null = null;

  constructor(private readonly device: GPUDevice) {}

  /** Returns where the values start. That holds until the submission, and so until the caller next awaits. */
  put(values: Int32Array | Float32Array, alignment = 1): number {
    const start = this.reserve(Math.max(values.length, alignment), alignment);
    this.words.set(new Uint32Array(values.buffer, values.byteOffset, values.length), start);
    return start;
  }

  /** As common.wgsl reads a call. */
  putCall(groups: number, given: number[]): number {
    const start = this.reserve(1 + given.length, 1);
    const { words } = this;
    words[start] = groups;
    for (let at = 0; at < given.length; at++) words[start + 1 + at] = given[at];
    return start;
  }

  /** Empties it into a buffer on the device. */
  send(): GPUBuffer {
    if (this.buffer?.size !== this.words.byteLength) {
      const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
      this.buffer?.destroy();
      this.buffer = this.device.createBuffer({ size: this.words.byteLength, usage: STORAGE | UNIFORM | COPY_DST });
    }
    this.device.queue.writeBuffer(this.buffer, 0, this.words, 0, this.used);
    this.used = 0;
    return this.buffer;
  }

  private reserve(count: number, alignment: number): number {
    const start = Math.ceil(this.used / alignment) * alignment;
    this.used = start + count;
    if (this.used > this.words.length) {
      const larger = new Uint32Array(Math.max(this.used, 2 * this.words.length));
      larger.set(this.words);
      this.words = larger;
    }
    return start;
  }
}

const floats = new Float32Array(1);
const floatBits = new Uint32Array(floats.buffer);

/** A float among a call's arguments. */
export function bitsOf(value: number): number {
  floats[0] = value;
  return floatBits[0];
}
