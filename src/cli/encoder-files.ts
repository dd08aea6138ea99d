import envPaths from 'env-paths';
import { existsSync, openAsBlob } from 'node:fs';
import { mkdir, readdir, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../dataset/input-error';
import { formatMegabytes } from '../text/catalogue';
import { downloadModel, findModel, type FileCache } from '../text/encoder/hub';
import { neededFiles, type ModelFiles } from '../text/encoder/model-files';

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

export function diskCache(
  folder = process.env.ITEMTEMPO_CACHE ?? envPaths('itemtempo', { suffix: '' }).cache,
): FileCache {
  return {
    get: async (key) => (existsSync(join(folder, key)) ? openAsBlob(join(folder, key)) : undefined),
    async set(key, file) {
      const path = join(folder, key);
      await mkdir(dirname(path), { recursive: true });
      // Renamed when whole, so an interrupted run leaves no half file to be trusted later.
      await writeFile(`${path}.${process.pid}`, new Uint8Array(await file.arrayBuffer()));
      await rename(`${path}.${process.pid}`, path);
    },
  };
}

/** Naming a hub model on the command line is the agreement to download it. */
export async function encoderFiles(name: string, say: (note: string) => void): Promise<ModelFiles> {
  if ((await stat(name).catch(() => null))?.isDirectory()) return folderFiles(name);
  if (!HUB_ID.test(name))
    throw new InputError(`--encoder ${name} is neither a folder, a hub id such as tbs17/MathBERT, nor "none".`);
  const model = await findModel(name);
  let announced = false;
  return downloadModel(model, diskCache(), () => {
    if (!announced) say(`Downloading ${model.id} at revision ${model.revision} (${formatMegabytes(model.bytes)}).`);
    announced = true;
  });
}

async function folderFiles(folder: string): Promise<ModelFiles> {
  const offered = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll('\\', '/'));
  const entries = neededFiles(folder, offered).map(
    async (path) => [path, await openAsBlob(join(folder, path))] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}
