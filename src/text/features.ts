export const CLASSICAL_FEATURES = [
  'sentences',
  'nouns',
  'pronouns',
  'verbs',
  'adjectives',
  'symbols',
  'unknownTokens',
  'readingEase',
  'words',
] as const;

/** What pruning can drop: a classical feature, or all the encoder's states. */
export type FeatureKind = (typeof CLASSICAL_FEATURES)[number] | 'encoder';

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

/** A feature that is the same for every item is scaled to zero, and is not in use. */
export function kindsInUse({ stateWidth, items }: TextFeatures): FeatureKind[] {
  const varying = CLASSICAL_FEATURES.filter((_, column) => items.some(({ classical }) => classical[column] !== 0));
  return stateWidth > 0 ? [...varying, 'encoder'] : varying;
}

/** A dropped classical feature is zeroed, so that the network keeps its shape and its initial weights. */
export function withoutKinds(text: TextFeatures, dropped: FeatureKind[]): TextFeatures {
  const encoded = !dropped.includes('encoder');
  return {
    stateWidth: encoded ? text.stateWidth : 0,
    items: text.items.map((item) => ({
      ...(encoded ? item : { states: new Float32Array(), sentenceLengths: [] }),
      classical: item.classical.map((value, column) => (dropped.includes(CLASSICAL_FEATURES[column]) ? 0 : value)),
    })),
  };
}
