// What the session does with projects. It is loaded when first needed.
import { packExam, unpackExam } from '../../project/exam-part';
import type { PackedData } from '../../project/parts';
import { packPart } from '../../project/project-file';
import { filesOf, LoadedFiles } from './loaded-files';

export { packPart, readProject, unpackPart, writeProject } from '../../project/project-file';

export async function packData({ exam, inputs }: LoadedFiles): Promise<PackedData> {
  const files = inputs.files instanceof Blob ? inputs.files : packPart('files', await filesOf(inputs));
  return { files, exam: packExam({ ...inputs, exam }) };
}

/** The files stay packed until the user changes something about them. */
export async function unpackData(name: string, packed: PackedData): Promise<LoadedFiles> {
  const { exam, ...rest } = await unpackExam(name, packed.exam);
  return new LoadedFiles(exam, { ...rest, files: packed.files });
}
