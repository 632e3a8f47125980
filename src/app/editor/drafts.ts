/** What was typed and dropped in the editor, kept in this browser at every change, whether or not it has errors. */
import { createStore, del, get, set, values } from 'idb-keyval';
import { orNone, saver } from '../storage/saver';
import type { DataFile } from './csvFiles';

export interface Draft {
  version: 1;
  id: string;
  /** The problem that was running when it was begun. */
  origin: string;
  text: string;
  /** Set if it has other files than those of the experiment: their names, and what identifies the experiment's. */
  files?: { names: string[]; inPlaceOf: string };
  trained: boolean;
  savedAt: number;
}

const store = createStore('pinn-playground drafts', 'drafts');
/** Apart from the texts, so that a key does not write megabytes again. */
const fileStore = createStore('pinn-playground draft files', 'files');
/** This tab's own, which outlast the dialog even if storage is blocked. */
const held = new Map<string, { draft: Draft; files?: DataFile[] }>();
const keep = saver('Your text', 'Download it to keep it.');

export function keepDraft(draft: Omit<Draft, 'version' | 'savedAt'>, files?: DataFile[]): void {
  const whole: Draft = { ...draft, version: 1, savedAt: Date.now() };
  const areNew = files !== held.get(draft.id)?.files;
  held.set(draft.id, { draft: whole, files });
  if (areNew) keep(() => (files ? set(draft.id, files, fileStore) : del(draft.id, fileStore)));
  keep(() => set(draft.id, whole, store));
}

export function dropDraft(id: string): void {
  held.delete(id);
  for (const each of [store, fileStore]) keep(() => del(id, each));
}

export function heldContent(id: string): { text: string; files?: DataFile[] } | undefined {
  const entry = held.get(id);
  return entry && { text: entry.draft.text, files: entry.files };
}

/** The newest first. */
export async function drafts(): Promise<Draft[]> {
  const stored = await orNone(() => values<Draft>(store));
  const all = new Map([...stored, ...[...held.values()].map(({ draft }) => draft)].map((draft) => [draft.id, draft]));
  return [...all.values()].filter(({ version }) => version === 1).sort((a, b) => b.savedAt - a.savedAt);
}

export const draftFiles = async ({ id }: Draft): Promise<DataFile[]> =>
  held.get(id)?.files ?? orNone(async () => (await get<DataFile[]>(id, fileStore)) ?? []);
