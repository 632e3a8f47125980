/** Experiments in IndexedDB. Each is a short entry for the list, and beside it the run files as their text. */
import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import type { Preset } from '../../experiment/presets';
import type { EngineChoice } from '../../worker/protocol';

export const VERSION = 1;

export interface Entry {
  version: number;
  id: string;
  title: string;
  labels: string[];
  iteration: number;
  savedAt: number;
  /** Saved by the user, and so never dropped to make room. */
  kept: boolean;
  preset: Preset;
  engine: EngineChoice;
}

const store = createStore('pinn-playground', 'runs');

export const put = (entry: Entry, files: string[]): Promise<void> =>
  setMany(
    [
      [`entry ${entry.id}`, entry],
      [`files ${entry.id}`, files],
    ],
    store,
  );

export const entryOf = (id: string): Promise<Entry | undefined> => get(`entry ${id}`, store);

export const filesOf = (id: string): Promise<string[] | undefined> => get(`files ${id}`, store);

export const drop = (ids: string[]): Promise<void> =>
  delMany(
    ids.flatMap((id) => [`entry ${id}`, `files ${id}`]),
    store,
  );

/** The newest first. */
export async function entries(): Promise<Entry[]> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith('entry '));
  const found = await getMany<Entry | undefined>(names, store);
  return found.filter((entry) => entry !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}
