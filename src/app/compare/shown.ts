/** A run at the iteration on show, which is an earlier one while the timeline looks back. */
import { runProblem } from '../../experiment/runProblem';
import type { Problem } from '../../problem/problem';
import type { Settings } from '../../train/settings';
import type { Stop } from '../../train/state';
import type { Frame, RunFrame } from '../../worker/protocol';
import type { State } from '../state/store';

export type Shown = Pick<State, 'experiment' | 'frame' | 'view' | 'settings'>;

/** In the present they follow the controls at once, ahead of the worker. */
export const settingsShown = ({ frame, view, settings }: Shown, run: number): Settings =>
  (view.iteration !== null && frame?.runs[run]?.picture.settings) || (settings[run] ?? settings[0]);

/** At this run's constants. */
export const problemShown = ({ experiment, settings }: Shown, run: number): Problem =>
  runProblem(experiment.configs[0].problem, settings[run] ?? settings[0]);

/** Null until the timeline reaches the iteration at which the run stopped. */
export const stopShown = ({ stop, iteration, picture }: RunFrame): Stop | null =>
  picture.iteration < iteration ? null : stop;

/** A run that stopped early shows its last iteration, so this is that of the others. */
export const iterationShown = ({ runs }: Pick<Frame, 'runs'>): number =>
  Math.max(...runs.map(({ picture }) => picture.iteration));
