/** Experiments in IndexedDB. Each is a short entry for the list, and beside it the run files as their text. */
import { createStore, delMany, get, getMany, keys, promisifyRequest, update } from 'idb-keyval';
import type { Experiment } from '../../experiment/experiment';

export const VERSION = 2;

export interface Entry extends Pick<Experiment, 'preset' | 'engine'> {
  version: number;
  id: string;
  title: string;
  labels: string[];
  iteration: number;
  savedAt: number;
  /** Saved by the user, and so never dropped to make room. */
  kept: boolean;
  /** Version 1 has none of these. */
  name?: string;
  summary?: string;
  seconds?: number;
}

const store = createStore('pinn-playground', 'runs');

/** Writes nothing, and resolves to false, if the entry was last saved at another time than `savedAt`: by another tab. */
export const put = (entry: Entry, files: string[], savedAt?: number): Promise<boolean> =>
  store('readwrite', async (table) => {
    const stored = await promisifyRequest<Entry | undefined>(table.get(`entry ${entry.id}`));
    if (stored && (stored.savedAt !== savedAt || stored.kept)) return false;
    table.put(entry, `entry ${entry.id}`);
    table.put(files, `files ${entry.id}`);
    await promisifyRequest(table.transaction);
    return true;
  });

/** A save with a name is the user's own. */
export const rename = (entry: Entry, name: string): Promise<void> =>
  update<Entry>(`entry ${entry.id}`, (stored = entry) => ({ ...stored, name, kept: true }), store);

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
