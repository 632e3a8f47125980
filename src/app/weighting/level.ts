import { forTerm, usesPw } from '../../train/settings';
import { settingsShown, type Shown } from '../compare/shown';
import { useStore } from '../state/store';

/** The level e that parts a term's EL points from its HL points. A run without PW borrows that of the first with it. */
export function levelOf(state: Shown, run: number, term: number): number {
  const owner = [run, ...state.settings.keys()].find((other) => usesPw(settingsShown(state, other)));
  return forTerm(settingsShown(state, owner ?? run).e, term);
}

export const useLevel = (run: number, term: number): number => useStore((state) => levelOf(state, run, term));
