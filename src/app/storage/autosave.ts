/**
 * Saves the runs as they train. The tab's history entry names its save, so a reload goes on from there, while the same
 * address in another tab starts afresh and two tabs never write over each other.
 */
import { noteInTab, tabState } from '../state/address';
import { getState, type State, useStore } from '../state/store';
import { newId, resume, saveRuns } from './runs';
import { saver } from './saver';
import { drop, entries, entryOf } from './database';

/** How many experiments are saved without being asked for. */
export const RECENT = 10;
const WHILE_PLAYING = 5000;
const WHILE_PAUSED = 250;

/** With a large file of data a save takes seconds, and then they come this many times as far apart. */
const REST = 30;

let restored = false;
let lastCost = 0;

/** Resolves to whether there was something to go on from. */
export async function restore(id: string): Promise<boolean> {
  const entry = await entryOf(id);
  restored = entry !== undefined && (await resume(entry));
  return restored;
}

const beginSave = (): void => noteInTab({ autosave: newId() });

const progressOf = ({ frame }: State): string =>
  JSON.stringify(
    frame?.runs.map(({ iteration, phase, changes }) => [iteration, phase, changes.length, changes.at(-1)]),
  );

async function save(): Promise<void> {
  const { frame, requested, lesson } = getState();
  if (lesson) return; // its many small experiments would push the user's own out of the list
  const { autosave } = tabState();
  if (requested || !autosave || !frame?.runs.some(({ iteration }) => iteration > 0)) return;
  const start = performance.now();
  await saveRuns(autosave, false);
  lastCost = performance.now() - start;
  const unasked = (await entries()).filter(({ kept }) => !kept);
  await drop(unasked.slice(RECENT).map(({ id }) => id));
}

export function keepSaving(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const keep = saver('The runs', 'Export them to keep them.');
  const saveNow = (): void => {
    clearTimeout(timer);
    timer = undefined;
    keep(save);
  };
  if (!restored) beginSave();
  useStore.subscribe((state, before) => {
    if (state.experiment !== before.experiment) beginSave();
    if (state.frame === before.frame) return;
    if (before.frame?.playing && !state.frame?.playing) saveNow();
    else if (progressOf(state) !== progressOf(before))
      timer ??= setTimeout(saveNow, state.frame?.playing ? Math.max(WHILE_PLAYING, REST * lastCost) : WHILE_PAUSED);
  });
  document.addEventListener('visibilitychange', () => timer && saveNow());
}
