/** The `export` command. */
import { join } from 'node:path';
import { about, InputError } from '../problem/problem';
import { pytorchScript } from '../export/pytorch';
import { tfjsModel } from '../export/tfjs';
import { readRunFile } from '../formats/runFile';
import { openEngine } from './engines';
import { checkWritable, makeFolder, readFile } from './files';
import { writeFiles } from './output';
import { openSaved } from './savedRun';

export interface ExportFlags {
  pytorch?: string;
  tfjs?: string;
}

export async function exportRun(path: string, { pytorch, tfjs }: ExportFlags): Promise<void> {
  if (pytorch === undefined && tfjs === undefined)
    throw new InputError('Say what to write: --pytorch SCRIPT.py, --tfjs FOLDER or both.');
  const saved = readFile(path, readRunFile);
  const engine = await openEngine('cpu', 1);
  await openSaved(path, engine, saved).finally(() => engine.dispose());
  const files = about(path, () => [
    ...(pytorch === undefined ? [] : [[pytorch, pytorchScript(saved)] as const]),
    ...(tfjs === undefined
      ? []
      : Object.entries(tfjsModel(saved)).map(([name, bytes]) => [join(tfjs, name), bytes] as const)),
  ]);
  if (tfjs !== undefined) makeFolder(tfjs);
  for (const [name] of files) checkWritable(name, [path]);
  writeFiles(files);
}
