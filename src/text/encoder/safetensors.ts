import { InputError } from '../../dataset/input-error';
import { SAFETENSORS } from './model-files';

export interface StoredTensor {
  type: string;
  shape: number[];
  /** In bytes, from the start of the file. */
  offset: number;
  length: number;
  /** Stored column by column. */
  transposed?: boolean;
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets?: [number, number] }>;

/** The file is an eight-byte length, a JSON header of that length, and then the tensors. */
export async function listTensors(file: Blob): Promise<Map<string, StoredTensor>> {
  const tensors = new Map<string, StoredTensor>();
  try {
    const start = 8 + new DataView(await file.slice(0, 8).arrayBuffer()).getUint32(0, true);
    const header = JSON.parse(await file.slice(8, start).text()) as Header;
    for (const [name, { dtype, shape, data_offsets: range }] of Object.entries(header)) {
      if (range)
        tensors.set(plainName(name), { type: dtype, shape, offset: start + range[0], length: range[1] - range[0] });
    }
  } catch {
    throw new InputError(`The encoder's ${SAFETENSORS} is damaged, or is only a Git LFS pointer to the weights.`);
  }
  if ([...tensors.values()].some(({ offset, length }) => offset + length > file.size)) {
    throw new InputError(`The encoder's ${SAFETENSORS} is cut short.`);
  }
  return tensors;
}

/** Checkpoints differ in a prefix, and in TensorFlow's names for a layer norm's parameters. */
function plainName(name: string): string {
  return name
    .replace(/^bert\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias');
}
