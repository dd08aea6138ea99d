/** The words that travel with one submission: its calls' arguments, and the arrays that they name. */
export class Inbox {
  private words = new Uint32Array(1 << 16);
  private used = 0;
  private buffer: GPUBuffer | null = null;

  constructor(private readonly device: GPUDevice) {}

  /** Returns where the values start. That holds until the submission, and so until the caller next awaits. */
  put(values: number[] | Int32Array | Float32Array, alignment = 1): number {
    const start = Math.ceil(this.used / alignment) * alignment;
    this.used = start + Math.max(values.length, alignment);
    if (this.used > this.words.length) {
      const larger = new Uint32Array(Math.max(this.used, 2 * this.words.length));
      larger.set(this.words);
      this.words = larger;
    }
    const words = Array.isArray(values) ? values : new Uint32Array(values.buffer, values.byteOffset, values.length);
    this.words.set(words, start);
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
}

const floats = new Float32Array(1);
const floatBits = new Uint32Array(floats.buffer);

/** A float among a call's arguments. */
export function bitsOf(value: number): number {
  floats[0] = value;
  return floatBits[0];
}
