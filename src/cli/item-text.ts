import type { Item } from '../dataset/dataset';
import type { TextFeatures } from '../text/features';
import type { JobArguments } from './arguments';
import { say, showProgress } from './terminal';

export async function readItemText(items: Item[], { encoder: name, threads }: JobArguments): Promise<TextFeatures> {
  const { prepareText } = await import('../text/prepare');
  const { openEncoder } = await import('./node-encoder');
  const encoder = name === 'none' ? null : await openEncoder(name, threads, say);
  const texts = items.map((item) => item.text);
  const { features } = await prepareText(texts, encoder, (done) => showProgress('Encoding', done));
  await encoder?.dispose();
  return features;
}
