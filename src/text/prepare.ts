import { InputError } from '../dataset/input-error';
import { formatMegabytes } from './catalogue';
import { classicalFeatures, rangesOf, scaleOverItems } from './classical';
import type { Encoder } from './encoder/encoder';
import type { TextFeatures } from './features';
import type { Span } from './formulas';
import { plainText } from './plain-text';
import { splitSentences } from './sentences';
import { locateTokens } from './token-spans';

const MOST_STATE_BYTES = 1e9;

export interface SentenceSpan extends Span {
  tokens: Span[];
}

interface StateScales {
  means: Float64Array;
  scales: Float64Array;
}

/** How some texts' features were scaled. */
export interface Scaling {
  ranges: ReturnType<typeof rangesOf>;
  states: StateScales;
}

export interface PreparedText {
  scaling: Scaling;
  features: TextFeatures;
  /** Where each item's encoded sentences and tokens lie in its plain text. Empty without an encoder. */
  spans: SentenceSpan[][];
}

/** Everything that is computed once from the items' texts. With other texts' `scaling`, these can join them. */
export async function prepareText(
  written: string[],
  encoder: Encoder | null,
  onProgress: (done: number) => void,
  scaling?: Scaling,
): Promise<PreparedText> {
  const texts = written.map(plainText);
  const sentences = texts.map(splitSentences);
  const tokenized = sentences.map((spans, item) =>
    encoder
      ? spans
          .map((span) => ({ span, ...encoder.tokenize(texts[item].slice(span.start, span.end)) }))
          .filter(({ ids }) => ids.length > 0)
      : [],
  );
  const ids = tokenized.map((item) => item.map((sentence) => sentence.ids));
  const states = encoder ? await encodeItems(encoder, ids, onProgress) : texts.map(() => new Float32Array());
  const unscaled = texts.map((text, item) => {
    const pieces = tokenized[item].flatMap((sentence) => sentence.pieces);
    return classicalFeatures(
      text,
      sentences[item].length,
      pieces.filter((piece) => piece === null).length / Math.max(1, pieces.length),
    );
  });
  scaling ??= { ranges: rangesOf(unscaled), states: scalesOf(states, encoder?.width ?? 0) };
  const classical = scaleOverItems(unscaled, scaling.ranges);
  standardise(states, scaling.states);
  const items = texts.map((_, item) => ({
    classical: classical[item],
    states: states[item],
    sentenceLengths: ids[item].map(({ length }) => length),
  }));
  return {
    scaling,
    features: { stateWidth: encoder?.width ?? 0, items },
    spans: tokenized.map((item, index) =>
      item.map(({ span, pieces }) => ({ ...span, tokens: locateTokens(texts[index], span, pieces) })),
    ),
  };
}

async function encodeItems(
  encoder: Encoder,
  items: number[][][],
  onProgress: (done: number) => void,
): Promise<Float32Array[]> {
  const { width } = encoder;
  const tokens = items.map((sentences) => sentences.reduce((sum, ids) => sum + ids.length, 0));
  const bytes = 4 * width * tokens.reduce((sum, count) => sum + count, 0);
  if (bytes > MOST_STATE_BYTES) {
    const sizes = `${formatMegabytes(bytes)}, and the limit is ${formatMegabytes(MOST_STATE_BYTES)}`;
    throw new InputError(`The items' token states would take ${sizes}. Use a smaller encoder, or none.`);
  }
  // Exams repeat their instructions, and a repeated sentence is run once.
  const distinct = new Map(items.flat().map((ids) => [ids.join(), ids]));
  const encoded = await encoder.encode([...distinct.values()], onProgress);
  const statesOf = new Map([...distinct.keys()].map((key, index) => [key, encoded[index]]));
  return items.map((sentences, item) => {
    const joined = new Float32Array(tokens[item] * width);
    let at = 0;
    for (const ids of sentences) {
      joined.set(statesOf.get(ids.join())!, at);
      at += ids.length * width;
    }
    return joined;
  });
}

/** These give each dimension mean 0 and variance 1 over all tokens, so that one learning rate suits every encoder. */
function scalesOf(items: Float32Array[], width: number): StateScales {
  const means = new Float64Array(width);
  const squares = new Float64Array(width);
  const tokens = items.reduce((sum, states) => sum + states.length / width, 0);
  for (const states of items) {
    for (let index = 0; index < states.length; index++) {
      means[index % width] += states[index] / tokens;
      squares[index % width] += (states[index] * states[index]) / tokens;
    }
  }
  const scales = squares.map((square, dimension) => 1 / Math.sqrt(square - means[dimension] ** 2 + 1e-6));
  return { means, scales };
}

function standardise(items: Float32Array[], { means, scales }: StateScales): void {
  const width = means.length;
  for (const states of items) {
    for (let index = 0; index < states.length; index++)
      states[index] = (states[index] - means[index % width]) * scales[index % width];
  }
}
