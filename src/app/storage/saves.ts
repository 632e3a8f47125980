/** Saving runs in the browser, and opening them again. A save holds the run files of the command line. */
import { sum } from 'd3-array';
import { problemOf } from '../../experiment/experiment';
import { readRunFile, writeRunFile } from '../../formats/runFile';
import { InputError } from '../../problem/problem';
import { OPTIMIZERS } from '../../train/optimizers/table';
import { settingsAt } from '../../train/state';
import { newId } from '../state/gesture';
import { iterationOf, resume, takeCopy } from '../state/load';
import type { Copy } from '../state/store';
import { count } from '../ui/format';
import { drop, type Entry, filesOf, put, VERSION } from './database';

/** What tells one save of a problem from another. */
function summaryOf({ runs: [{ config, checkpoint }] }: Copy): string {
  const { optimizer, depth, width, points, seed, constants } = settingsAt(config, checkpoint.iteration);
  return [
    OPTIMIZERS[optimizer].label,
    `${depth}×${width}`,
    `${count(points)} points`,
    `seed ${seed}`,
    ...Object.entries(constants).map(([name, value]) => `${name} = ${value}`),
    ...[config.data, config.reference].flatMap((samples) => samples?.file ?? []),
  ].join(', ');
}

export const entryFor = (copy: Copy, id: string): Entry => ({
  version: VERSION,
  id,
  title: problemOf(copy.experiment).title,
  labels: copy.labels,
  summary: summaryOf(copy),
  iteration: iterationOf(copy.runs),
  seconds: sum(copy.runs, ({ checkpoint }) => checkpoint.seconds),
  savedAt: Date.now(),
  kept: false,
  preset: copy.experiment.preset,
  engine: copy.experiment.engine,
});

/** The runs as they are now, until the user deletes them. */
export async function saveAs(name: string): Promise<void> {
  const copy = await takeCopy();
  if (copy) await put({ ...entryFor(copy, newId()), kept: true, name }, copy.runs.map(writeRunFile));
}

/** Without `saveId` the runs go on as a new save, and leave this one as it is. */
export async function openSave({ version, id, preset, engine }: Entry, saveId?: string): Promise<boolean> {
  if (version > VERSION)
    throw new InputError('These runs were saved by a newer release, and this one cannot open them.');
  const files = await filesOf(id);
  if (!files) throw new InputError('These runs have been deleted, perhaps in another tab.');
  return resume(files.map(readRunFile), { preset, engine }, saveId);
}

/** Resolves to the function that brings it back. */
export async function deleteSave(entry: Entry): Promise<() => Promise<unknown>> {
  const files = await filesOf(entry.id);
  await drop([entry.id]);
  return async () => files && put(entry, files);
}
