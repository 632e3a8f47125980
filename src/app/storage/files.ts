/** Exporting and importing runs as files. */
import { MAX_RUNS, nearestPreset } from '../../experiment/experiment';
import { readRunFile, writeRunFile } from '../../formats/runFile';
import { InputError, named } from '../../problem/problem';
import type { SavedRun } from '../../train/run';
import { resume } from '../state/load';
import { sendChanges, session } from '../state/session';
import { getState } from '../state/store';
import { download } from '../ui/download';
import { runLetter } from '../ui/format';
import { readFile } from '../ui/readFile';

/** Of the iteration on show, which may be an earlier one. */
async function exportAs(
  run: number,
  extension: string,
  write: (saved: SavedRun) => Promise<string | Blob>,
): Promise<void> {
  const { problem, labels, view } = getState();
  await sendChanges();
  const runs = await session.save(view.iteration);
  download(`${problem.title} ${runLetter(run)} ${labels[run]}`, extension, await write(runs[run]));
}

export const exportRun = (run: number): Promise<void> => exportAs(run, 'json', async (saved) => writeRunFile(saved));

export const exportScript = (run: number): Promise<void> =>
  exportAs(run, 'py', async (saved) => (await import('../../export/pytorch')).pytorchScript(saved));

export const exportModel = (run: number): Promise<void> =>
  exportAs(run, 'zip', async (saved) => {
    const [{ tfjsModel }, { zipSync }] = await Promise.all([import('../../export/tfjs'), import('fflate')]);
    return new Blob([zipSync(tfjsModel(saved)) as Uint8Array<ArrayBuffer>]);
  });

/** Several files of one problem open side by side. */
export async function importRuns(files: File[]): Promise<boolean> {
  if (files.length > MAX_RUNS)
    throw new InputError(`At most ${MAX_RUNS} runs fit side by side, and these are ${files.length}.`);
  const saved = await Promise.all(files.map((file) => readFile(file, readRunFile)));
  const configs = saved.map(({ config }) => config);
  const stranger = configs.findIndex(({ problem }) => problem !== configs[0].problem);
  if (stranger >= 0)
    throw new InputError(
      `${files[0].name} and ${files[stranger].name} solve different problems, so they cannot be compared.`,
    );
  const { engine } = getState().experiment;
  return (async () => resume(saved, { engine, preset: nearestPreset(configs[0]) }))().catch((error: unknown) => {
    throw named(files.map(({ name }) => name).join(', '), error);
  });
}
