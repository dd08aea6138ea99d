/** What a network reads of one item's text. */
export interface ItemFeatures {
  /** The classical features, each scaled to [0, 1] over the items. */
  classical: Float32Array;
  /** One row of `stateWidth` floats per token, sentence after sentence. */
  states: Float32Array;
  /** Tokens in each sentence. */
  sentenceLengths: number[];
}

export interface TextFeatures {
  /** Zero without an encoder: then there are only classical features. */
  stateWidth: number;
  /** In the dataset's order. */
  items: ItemFeatures[];
}

export function tokenCount(item: ItemFeatures): number {
  return item.sentenceLengths.reduce((sum, length) => sum + length, 0);
}

export function stateBytes(text: TextFeatures | null): number {
  return text?.items.reduce((sum, item) => sum + item.states.byteLength, 0) ?? 0;
}
