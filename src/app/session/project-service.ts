// What the session does with projects. It is loaded when first needed.
import type { Packed } from '../../project/parts';
import { packPart, unpackPart } from '../../project/project-file';
import { filesOf, LoadedFiles } from './loaded-files';

export { packPart, readProject, unpackPart, writeProject } from '../../project/project-file';

type Data = Pick<Packed, 'files' | 'exam'>;

export async function packData({ exam, inputs }: LoadedFiles): Promise<Data> {
  const { bank, sources, notes, applied } = exam;
  const { files, ...rest } = inputs;
  return {
    files: files instanceof Blob ? files : packPart('files', await filesOf(inputs)),
    exam: packPart('exam', { imported: { bank, sources, notes, applied }, ...rest }),
  };
}

/** The exam is the one that was saved. Its files are not read again until the user changes something about them. */
export async function unpackData(name: string, { files, exam }: Data): Promise<LoadedFiles> {
  const { imported, ...rest } = await unpackPart(name, 'exam', exam);
  return new LoadedFiles({ ...imported, dataset: imported.bank.dataset }, { files, ...rest });
}
