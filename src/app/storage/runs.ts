/** Saving, resuming, exporting and importing. All of it goes through the run file of the command line. */
import { InputError } from '../../problem/problem';
import { type Experiment, MAX_RUNS, nearestPreset } from '../../experiment/experiment';
import { readRunFile, type SavedRun, writeRunFile } from '../../formats/runFile';
import { load, sendChanges, session } from '../state/session';
import { getState } from '../state/store';
import { download } from '../ui/download';
import { readFile } from '../ui/readFile';
import { count, runLetter } from '../ui/format';
import { type Entry, filesOf, put, VERSION } from './database';

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

async function currentRuns(): Promise<SavedRun[]> {
  await sendChanges();
  return session.save();
}

export async function saveRuns(id: string, kept: boolean): Promise<void> {
  const { problem, labels, experiment } = getState();
  const runs = await currentRuns();
  if (getState().experiment !== experiment || getState().requested) return;
  const iteration = Math.max(...runs.map(({ checkpoint }) => checkpoint.iteration));
  const { preset, engine } = experiment;
  await put(
    { version: VERSION, id, title: problem.title, labels, iteration, savedAt: Date.now(), kept, preset, engine },
    runs.map(writeRunFile),
  );
}

function goOnFrom(saved: SavedRun[], choices: Omit<Experiment, 'configs'>): Promise<boolean> {
  const iteration = Math.max(...saved.map(({ checkpoint }) => checkpoint.iteration));
  const notice = `Restored at iteration ${count(iteration)}. Press play to go on.`;
  return load({ ...choices, configs: saved.map(({ config }) => config) }, { saved, play: false, notice });
}

export async function resume({ version, id, preset, engine }: Entry): Promise<boolean> {
  if (version > VERSION)
    throw new InputError('These runs were saved by a newer release, and this one cannot open them.');
  const files = await filesOf(id);
  if (!files) throw new InputError('These runs have been deleted, perhaps in another tab.');
  return goOnFrom(files.map(readRunFile), { preset, engine });
}

async function saveAs(
  run: number,
  extension: string,
  write: (saved: SavedRun) => Promise<string | Blob>,
): Promise<void> {
  const { problem, labels } = getState();
  download(`${problem.title} ${runLetter(run)} ${labels[run]}`, extension, await write((await currentRuns())[run]));
}

export const exportRun = (run: number): Promise<void> => saveAs(run, 'json', async (saved) => writeRunFile(saved));

export const exportScript = (run: number): Promise<void> =>
  saveAs(run, 'py', async (saved) => (await import('../../export/pytorch')).pytorchScript(saved));

export const exportModel = (run: number): Promise<void> =>
  saveAs(run, 'zip', async (saved) => {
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
  return goOnFrom(saved, { engine, preset: nearestPreset(configs[0]) });
}
