/**
 * Sweeps in IndexedDB. Each is an entry with its file, less the runs, which have a key each: so saving one costs the
 * same in any sweep, and two tabs can add to one sweep at once.
 */
import { createStore, delMany, get, getMany, keys, set, setMany } from 'idb-keyval';
import { checksumOf } from '../../formats/checksum';
import { sweepTitle } from '../../sweep/report';
import { type Finished, type Sweep, trialKey } from '../../sweep/sweep';
import { identityOf, readSweepFile, writeSweepFile } from '../../sweep/sweepFile';

export interface SweepEntry {
  id: string;
  title: string;
  savedAt: number;
  /** Its version is also that of the runs. */
  file: string;
}

const store = createStore('pinn-playground sweeps', 'sweeps');

const keysUnder = async (prefix: string): Promise<string[]> =>
  (await keys<string>(store)).filter((key) => key.startsWith(prefix));

const valuesUnder = async <T>(prefix: string): Promise<T[]> =>
  (await getMany<T | undefined>(await keysUnder(prefix), store)).filter((value) => value !== undefined);

export function idOf(sweep: Sweep): string {
  const identity = identityOf(sweep);
  return `${checksumOf(identity)}-${checksumOf(identity.slice(identity.length / 2))}`;
}

export function putSweep(id: string, sweep: Sweep): Promise<void> {
  const file = writeSweepFile({ sweep, shard: null, finished: [] });
  return set(`entry ${id}`, { id, title: sweepTitle(sweep), savedAt: Date.now(), file } satisfies SweepEntry, store);
}

export const putRuns = (id: string, runs: Finished[]): Promise<void> =>
  setMany(
    runs.map((run) => [`run ${id} ${trialKey(run)}`, run]),
    store,
  );

export async function sweepOf(id: string): Promise<Sweep | undefined> {
  const entry = await get<SweepEntry>(`entry ${id}`, store);
  return entry && readSweepFile(entry.file).sweep;
}

export const runsOf = (id: string): Promise<Finished[]> => valuesUnder(`run ${id} `);

/** The newest first. */
export const sweepEntries = async (): Promise<SweepEntry[]> =>
  (await valuesUnder<SweepEntry>('entry ')).sort((a, b) => b.savedAt - a.savedAt);

export const dropSweep = async (id: string): Promise<void> =>
  delMany([`entry ${id}`, ...(await keysUnder(`run ${id} `))], store);
