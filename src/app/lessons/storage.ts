/** Where the user is in each lesson, and the lessons that came from files, in IndexedDB. */
import { createStore, del, set, values } from 'idb-keyval';
import { create } from 'zustand';
import type { LessonPosition } from '../state/address';
import { orNone, saver } from '../storage/saver';

export interface LessonSave extends Pick<LessonPosition, 'name' | 'step' | 'tried'> {
  version: 1;
  isFinished: boolean;
  /** Of a lesson that is not of the course. */
  file?: { name: string; text: string };
}

const store = createStore('pinn-playground lessons', 'lessons');
const keep = saver('Your lessons', 'Open them again next time.');

/** By name. They outlast a lesson even if storage is blocked. */
export const useLessonSaves = create<Record<string, LessonSave>>(() => ({}));

export async function loadSaves(): Promise<void> {
  const stored = (await orNone(() => values<LessonSave>(store))).filter(({ version }) => version === 1);
  useLessonSaves.setState((known) => ({ ...Object.fromEntries(stored.map((save) => [save.name, save])), ...known }));
}

export function saveLesson(name: string, change: Partial<LessonSave>): void {
  const before: Partial<LessonSave> = useLessonSaves.getState()[name];
  const save: LessonSave = { version: 1, name, step: 0, tried: false, isFinished: false, ...before, ...change };
  useLessonSaves.setState({ [name]: save });
  keep(() => set(name, save, store));
}

export function deleteLesson(name: string): void {
  useLessonSaves.setState((saves) => Object.fromEntries(Object.entries(saves).filter(([key]) => key !== name)), true);
  keep(() => del(name, store));
}
