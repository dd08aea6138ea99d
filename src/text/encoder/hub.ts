import { InputError, messageOf } from '../../dataset/input-error';
import { ENCODERS, type HubModel } from '../catalogue';
import { neededFiles, type ModelFiles } from './model-files';

const HUB = 'https://huggingface.co';

/** Where downloaded files are kept between runs. */
export interface FileCache {
  get(key: string): Promise<Blob | undefined>;
  set(key: string, file: Blob): Promise<void>;
}

export function cacheKey({ id, revision }: HubModel, path: string): string {
  return `${id}/${revision}/${path}`;
}

/** Makes a request only for a file that is not in the cache. */
export async function downloadModel(
  model: HubModel,
  cache: FileCache,
  onBytes: (loaded: number) => void,
): Promise<ModelFiles> {
  const files: ModelFiles = {};
  let loaded = 0;
  for (const path of model.files) {
    const key = cacheKey(model, path);
    const cached = await cache.get(key);
    files[path] = cached ?? (await download(model, path, (bytes) => onBytes(loaded + bytes)));
    if (!cached) await cache.set(key, files[path]);
    loaded += files[path].size;
  }
  return files;
}

/** A model of the catalogue, or any other, pinned to the revision that the hub has now. */
export async function findModel(id: string): Promise<HubModel> {
  const listed = ENCODERS.find((entry) => entry.id === id);
  if (listed) return listed;
  const { sha, entries } = await explainFailure(`Could not look up ${id}`, async () => {
    const { sha } = (await (await request(`api/models/${id}/revision/main`)).json()) as { sha: string };
    const entries = (await (await request(`api/models/${id}/tree/${sha}?recursive=true`)).json()) as {
      path: string;
      size: number;
    }[];
    return { sha, entries };
  });
  const files = neededFiles(
    id,
    entries.map(({ path }) => path),
  );
  const bytes = entries.reduce((sum, { path, size }) => sum + (files.includes(path) ? size : 0), 0);
  return { id, revision: sha, files, bytes };
}

function download({ id, revision }: HubModel, path: string, onBytes: (loaded: number) => void): Promise<Blob> {
  return explainFailure(`Could not download ${path} of ${id}`, async () => {
    const response = await request(`${id}/resolve/${revision}/${path}`);
    let loaded = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        onBytes((loaded += chunk.length));
        output.enqueue(chunk);
      },
    });
    return new Response(response.body!.pipeThrough(counter)).blob();
  });
}

async function request(path: string): Promise<Response> {
  const response = await fetch(`${HUB}/${path}`, {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    cache: 'no-store',
  });
  if (!response.ok) throw new InputError(`it answered with HTTP status ${response.status}`);
  // A school's filter may answer in the hub's place, and its page must not be cached as the model.
  if (response.headers.get('content-type')?.includes('text/html'))
    throw new InputError('a web page came instead of the file');
  return response;
}

async function explainFailure<Result>(what: string, attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `the connection failed (${messageOf(error)})`;
    throw new InputError(`${what} from huggingface.co: ${cause}. Try again, or use an encoder from a folder, or none.`);
  }
}
