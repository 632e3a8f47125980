import { forTerm, type Settings } from '../../train/settings';
import { type State, useStore } from '../state/store';

type Moment = Pick<State, 'frame' | 'view' | 'settings'>;

/** The settings of the moment on show. In the present they follow the controls at once, ahead of the worker. */
export const settingsShown = ({ frame, view, settings }: Moment, run: number): Settings | undefined =>
  view.iteration === null ? settings[run] : frame?.runs[run]?.picture.settings;

/** The level e that parts a term's EL points from its HL points. */
export const levelOf = (moment: Moment, run: number, term: number): number =>
  forTerm(settingsShown(moment, run)?.e ?? [0], term);

export const useLevel = (run: number, term: number): number => useStore((state) => levelOf(state, run, term));
