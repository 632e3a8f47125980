import { forTerm, type Settings, usesPw } from '../../train/settings';
import { type State, useStore } from '../state/store';

type Moment = Pick<State, 'frame' | 'view' | 'settings'>;

/** The settings of the moment on show. In the present they follow the controls at once, ahead of the worker. */
export const settingsShown = ({ frame, view, settings }: Moment, run: number): Settings | undefined =>
  view.iteration === null ? settings[run] : frame?.runs[run]?.picture.settings;

/** The level e that parts a term's EL points from its HL points. A run without PW borrows that of the first with it. */
export function levelOf(moment: Moment, run: number, term: number): number {
  const owner = [run, ...moment.settings.keys()].find(
    (other) => moment.settings[other] && usesPw(moment.settings[other]),
  );
  return forTerm(settingsShown(moment, owner ?? run)?.e ?? [0], term);
}

export const useLevel = (run: number, term: number): number => useStore((state) => levelOf(state, run, term));
