/** The runs that the controls apply to. */
import { useShallow } from 'zustand/shallow';
import type { RunInputs } from '../../experiment/effect';
import type { Settings } from '../../train/settings';
import { settingsShown } from '../compare/shown';
import { edit } from '../state/edit';
import { look } from '../state/look';
import { getState, useStore } from '../state/store';

/** With their settings as last asked for, or as they were at the iteration that the timeline looks back to. */
export function useScopedRuns(): RunInputs[] {
  const { configs } = useStore((state) => state.requested ?? state.experiment);
  const scope = useStore((state) => state.scope);
  const settings = useStore(
    useShallow((state) =>
      configs.map((config, run) => (state.requested ? config.settings : settingsShown(state, run))),
    ),
  );
  const runs = configs.map(({ problem, data }, run) => ({ problem, data, settings: settings[run] }));
  return scope !== null && scope < runs.length ? [runs[scope]] : runs;
}

/** A change belongs to the present, so it brings the page back there. */
export function editScoped(change: (settings: Settings) => Partial<Settings>): void {
  if (getState().view.iteration !== null) look({ iteration: null });
  edit(change);
}
