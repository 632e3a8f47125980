/** Texts that were typed in the editor, kept in this browser at every key, whether or not they have errors. */
import { createStore, del, set, values } from 'idb-keyval';
import { orNone, saver } from '../storage/saver';

export interface Draft {
  version: 1;
  id: string;
  /** The problem that was running when it was begun. */
  origin: string;
  text: string;
  trained: boolean;
  savedAt: number;
}

const store = createStore('pinn-playground drafts', 'drafts');
/** This tab's own, which outlast the dialog even if storage is blocked. */
const held = new Map<string, Draft>();
const keep = saver('Your text', 'Download it to keep it.');

export function keepDraft(draft: Omit<Draft, 'version' | 'savedAt'>): void {
  const whole: Draft = { ...draft, version: 1, savedAt: Date.now() };
  held.set(draft.id, whole);
  keep(() => set(draft.id, whole, store));
}

export function dropDraft(id: string): void {
  held.delete(id);
  keep(() => del(id, store));
}

/** The newest first. */
export async function drafts(): Promise<Draft[]> {
  const stored = await orNone(() => values<Draft>(store));
  const all = new Map([...stored.map((draft) => [draft.id, draft] as const), ...held]);
  return [...all.values()].filter(({ version }) => version === 1).sort((a, b) => b.savedAt - a.savedAt);
}
