/** A model's forward pass, from sequences of token ids to a row of floats for each token. */
export interface Runner {
  /** Hands over each sequence's states once, in any order. They may be a view of more, so copy what is to be kept. */
  run(sequences: number[][], onStates: OnStates, onProgress: (done: number) => void): Promise<void>;
  dispose(): Promise<unknown>;
}

export type OnStates = (sequence: number, states: Float32Array) => void;
