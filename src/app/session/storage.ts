// All that the page keeps in the browser: downloaded encoders, and token states when the user asks.
import { clear, createStore, get, keys, set } from 'idb-keyval';
import { ENCODERS } from '../../text/catalogue';
import { cacheKey, type FileCache } from '../../text/encoder/hub';
import type { PreparedText } from '../../text/prepare';

const stores = {
  encoders: createStore('itemtempo-encoders', 'files'),
  tokenStates: createStore('itemtempo-token-states', 'exams'),
};
export type StoreName = keyof typeof stores;

export interface Stored {
  /** The ids of those that need no download. */
  encoders: string[];
  /** How many sets of items have their token states kept. */
  tokenStates: number;
}

// A private window may refuse storage altogether. Reading then finds nothing, and writing is reported.
const read = <Value>(store: StoreName, key: string): Promise<Value | undefined> =>
  get<Value>(key, stores[store]).catch(() => undefined);
const list = (store: StoreName): Promise<string[]> => keys<string>(stores[store]).catch(() => []);

export function encoderCache(onRefusal: () => void): FileCache {
  return { get: (key) => read('encoders', key), set: (key, file) => set(key, file, stores.encoders).catch(onRefusal) };
}

export function keptTokenStates(key: string): Promise<PreparedText | undefined> {
  return read('tokenStates', key);
}

export function keepTokenStates(key: string, text: PreparedText): Promise<void> {
  return set(key, text, stores.tokenStates);
}

export async function listStored(): Promise<Stored> {
  const files = await list('encoders');
  const whole = ENCODERS.filter((model) => model.files.every((path) => files.includes(cacheKey(model, path))));
  return { encoders: whole.map(({ id }) => id), tokenStates: (await list('tokenStates')).length };
}

export function erase(store: StoreName): Promise<void> {
  return clear(stores[store]);
}
