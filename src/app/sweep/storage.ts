/**
 * Sweeps in IndexedDB. Each is an entry with its file, less the runs, which have a key each: so saving one costs the
 * same in any sweep, and two tabs can add to one sweep at once.
 */
import { max } from 'd3-array';
import { createStore, del, get, set, promisifyRequest } from 'idb-keyval';
import QuickLRU from 'quick-lru';
import { create } from 'zustand';
import type { EngineName } from '../../engine/contract';
import { checksumOf } from '../../formats/checksum';
import { sweepTitle } from '../../sweep/report';
import { type Finished, type Sweep, trialKey } from '../../sweep/sweep';
import { identityOf, readSweepFile, writeSweepFile } from '../../sweep/sweepFile';
import type { Definition } from './store';

interface Entry {
  id: string;
  title: string;
  savedAt: number;
  /** Its version is also that of the runs. */
  file: string;
  /** Where there is none, the runs tell. */
  engine?: EngineName;
  /** The most that any tab has asked for, if that is more than the file says. */
  seeds?: number;
  name?: string;
}

export interface SweepSave extends Pick<Entry, 'id' | 'title' | 'savedAt' | 'name'> {
  /** Or why it cannot be read. */
  definition: Definition | Error;
  runs: number;
}

/** How many sweeps are kept that have neither a run nor a name. */
export const UNSTARTED = 10;

const store = createStore('pinn-playground sweeps', 'sweeps');
const under = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const runKeys = (id: string): IDBKeyRange => under(`run ${id} `);

/** Counts this tab's writes, for the list to follow. */
export const useWrites = create(() => 0);

async function write<T>(change: (table: IDBObjectStore) => Promise<T>): Promise<T> {
  const result = await store('readwrite', async (table) => {
    const changed = await change(table);
    await promisifyRequest(table.transaction);
    return changed;
  });
  useWrites.setState((count) => count + 1);
  return result;
}

/** Equal in every tab, for sweeps whose runs can stand together. */
export function idOf({ sweep, engine }: Definition): string {
  const identity = identityOf(sweep);
  return `${checksumOf(identity)}-${checksumOf(identity.slice(identity.length / 2))}-${engine}`;
}

function putRuns(table: IDBObjectStore, id: string, runs: Finished[]): void {
  for (const run of runs) table.put(run, `run ${id} ${trialKey(run)}`);
}

/** Only ever adds. If another tab has deleted runs, or a write has failed, all of `finished` is stored again. */
export const saveSweep = (
  { id, sweep, engine, finished }: Definition & { id: string; finished: Finished[] },
  added: Finished[],
): Promise<void> =>
  write(async (table) => {
    const stored = await promisifyRequest<Entry | undefined>(table.get(`entry ${id}`));
    const entry = stored ?? {
      id,
      title: sweepTitle(sweep),
      savedAt: Date.now(),
      file: writeSweepFile({ sweep, shard: null, finished: [] }),
    };
    if (sweep.seeds > (stored?.seeds ?? 0)) table.put({ ...entry, engine, seeds: sweep.seeds }, `entry ${id}`);
    const count = await promisifyRequest(table.count(runKeys(id)));
    putRuns(table, id, count < finished.length ? [...finished, ...added] : added);
  });

export const renameSave = (id: string, name: string): Promise<void> =>
  write(async (table) => {
    const entry = await promisifyRequest<Entry | undefined>(table.get(`entry ${id}`));
    if (entry) table.put({ ...entry, name }, `entry ${id}`);
  });

/** Resolves to the function that brings it back. */
export const deleteSave = (id: string): Promise<() => Promise<void>> =>
  write(async (table) => {
    const entry = await promisifyRequest<Entry | undefined>(table.get(`entry ${id}`));
    const runs = await promisifyRequest<Finished[]>(table.getAll(runKeys(id)));
    table.delete(`entry ${id}`);
    table.delete(runKeys(id));
    table.delete(under(`checkpoint ${id} `));
    return () =>
      write(async (again) => {
        if (entry) again.put(entry, `entry ${id}`);
        putRuns(again, id, runs);
      });
  });

export const checkpointOf = (id: string, key: string): Promise<string | undefined> =>
  get(`checkpoint ${id} ${key}`, store);

export const saveCheckpoint = (id: string, key: string, text: string): Promise<void> =>
  text ? set(`checkpoint ${id} ${key}`, text, store) : del(`checkpoint ${id} ${key}`, store);

export const runsOf = (id: string): Promise<Finished[]> =>
  store('readonly', (table) => promisifyRequest(table.getAll(runKeys(id))));

const sweepsByFile = new QuickLRU<string, Sweep>({ maxSize: 200 });

function definitionOf({ file, seeds = 0 }: Entry, engine: EngineName, keys: string[]): Definition | Error {
  try {
    const sweep = sweepsByFile.get(file) ?? readSweepFile(file).sweep;
    sweepsByFile.set(file, sweep);
    const finishedSeeds = max(keys, (key) => Number(key.split('/')[1]) + 1) ?? 0;
    const all = Math.max(sweep.seeds, seeds, finishedSeeds);
    return { sweep: all === sweep.seeds ? sweep : { ...sweep, seeds: all }, engine };
  } catch (error) {
    return error as Error;
  }
}

/** The newest first. */
export async function sweepSaves(): Promise<SweepSave[]> {
  const entries = await store('readonly', (table) => promisifyRequest<Entry[]>(table.getAll(under('entry '))));
  const saves = entries.map(async (entry): Promise<SweepSave> => {
    const keys = (await store('readonly', (table) => promisifyRequest(table.getAllKeys(runKeys(entry.id))))).map(
      String,
    );
    const engine = entry.engine ?? (await get<Finished>(keys[0] ?? '', store))?.outcome.engine ?? 'cpu';
    return { ...entry, definition: definitionOf(entry, engine, keys), runs: keys.length };
  });
  return (await Promise.all(saves)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function makeRoom(): Promise<void> {
  const unstarted = (await sweepSaves()).filter(({ runs, name }) => runs === 0 && !name);
  await Promise.all(unstarted.slice(UNSTARTED).map(({ id }) => deleteSave(id)));
}
