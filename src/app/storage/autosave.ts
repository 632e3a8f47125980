/** Stores each copy of the runs that the page takes: when they are loaded, as they train, and before they are replaced. */
import pLimit from 'p-limit';
import { writeRunFile } from '../../formats/runFile';
import { newId } from '../state/gesture';
import { type Copy, getState, setState, useStore } from '../state/store';
import { drop, entries, entryOf, put } from './database';
import { saver } from './saver';
import { entryFor, openSave } from './saves';

/** How many experiments are kept without being asked for: the latest, and of the rest those that trained longest. */
export const [RECENT, LONGEST] = [20, 10];

/** With a large file of data a save takes seconds, and then those during training come this many times as far apart. */
const REST = 30;

const inTurn = pLimit(1);
const keep = saver('The runs', 'Export them to keep them.');

/** When this tab last read or wrote each save. */
const seenAt = new Map<string, number>();
let restsUntil = 0;

/** Resolves once the saves under way are stored. */
export const settled = (): Promise<void> => inTurn(() => {});

/** Resolves to whether there was something to go on from. */
export async function restore(id: string): Promise<boolean> {
  const entry = await inTurn(() => entryOf(id)).catch(() => undefined);
  if (!entry) return false;
  seenAt.set(id, entry.savedAt);
  await openSave(entry, id);
  return true;
}

/** A save that another tab has written, or the user has named, is left alone, and the runs go on under a new one. */
async function store(copy: Copy, id: string): Promise<void> {
  const start = performance.now();
  const entry = entryFor(copy, id);
  if (await put(entry, copy.runs.map(writeRunFile), seenAt.get(id))) {
    seenAt.set(id, entry.savedAt);
    restsUntil = start + REST * (performance.now() - start);
    return;
  }
  const saveId = newId();
  if (getState().saveId === id) setState({ saveId });
  await store(copy, saveId);
}

async function makeRoom(): Promise<void> {
  const older = (await entries()).filter(({ kept }) => !kept).slice(RECENT);
  const shorter = older.sort((a, b) => (b.seconds ?? Infinity) - (a.seconds ?? Infinity) || 0).slice(LONGEST);
  await drop(shorter.map(({ id }) => id));
}

const progressOf = ({ runs }: Copy): string =>
  JSON.stringify(runs.map(({ checkpoint, config }) => [checkpoint.iteration, checkpoint.phasesDone, config.changes]));

export function keepSaving(): void {
  let last: Copy | null = null;
  const save = ({ copy, frame, requested } = getState()): void => {
    if (!copy?.saveId || copy === last) return;
    const { saveId } = copy;
    const isSameRuns = last?.experiment === copy.experiment;
    if (last && isSameRuns && progressOf(last) === progressOf(copy)) return;
    if (isSameRuns && frame?.playing && !requested && performance.now() < restsUntil) return;
    last = copy;
    keep(() => inTurn(() => store(copy, saveId).then(makeRoom)));
  };
  save();
  useStore.subscribe((state, before) => state.copy !== before.copy && save(state));
}
