/** A notice goes when the user has moved on from what caused it. */
import { currentGesture } from './gesture';
import { setState, type State, useStore } from './store';

const iterationOf = ({ frame }: State): number => Math.max(0, ...(frame?.runs.map((run) => run.iteration) ?? []));

function hasMovedOn(state: State, before: State): boolean {
  const isTraining = !before.frame?.playing && (state.frame?.playing || iterationOf(state) !== iterationOf(before));
  const changed = (['place', 'lesson', 'settings', 'sweepLink'] as const).some((key) => state[key] !== before[key]);
  // What was deleted in a dialog can still be brought back once it is closed.
  return isTraining || changed || (state.dialog !== before.dialog && !state.notice?.undo);
}

export function expireNotices(): void {
  let cause = '';
  useStore.subscribe((state, before) => {
    if (state.notice !== before.notice) cause = currentGesture();
    else if (state.notice && cause !== currentGesture() && hasMovedOn(state, before)) setState({ notice: null });
  });
}
