/** Play, pause, step, slow motion and reset, and their keys. */
import { MAX_STEPS } from '../../train/settings';
import { restart } from '../state/edit';
import { look } from '../state/look';
import { changeLive, experimentFromHere, sendChanges, pause, session, showPlaying } from '../state/session';
import { attempt, getState, setState, tell } from '../state/store';

/**
 * Leaves the past, and gives runs that have all used up their budget as much again. The worker is asked, since no frame
 * may yet show a change that has let one go on.
 */
async function prepareToTrain(): Promise<void> {
  const { frame, experiment, view } = getState();
  if (view.iteration !== null) look({ iteration: null });
  await sendChanges();
  if (!frame?.runs.every(({ stop }) => stop)) return;
  const checkpoints = (await session.save()).map(({ checkpoint }) => checkpoint);
  if (getState().experiment !== experiment || !checkpoints.every(({ stop }) => stop)) return;
  checkpoints.forEach(({ stop, iteration, seconds }, run) => {
    const budget = experiment.configs[run].settings;
    if (stop?.reason === 'steps') changeLive(run, { steps: Math.min(MAX_STEPS, iteration + budget.steps) });
    else if (stop?.reason === 'seconds') changeLive(run, { seconds: Math.ceil(seconds + (budget.seconds ?? seconds)) });
    else if (stop) tell(stop.message);
  });
  await sendChanges();
}

export const togglePlay = (): void =>
  attempt(async () => {
    if (getState().frame?.playing) return pause();
    await prepareToTrain();
    // A slow iteration's frame is far off, and a restart meanwhile must know that the runs are playing. It is said
    // twice, since a paused frame may already be on its way.
    const { experiment } = getState();
    const announce = (): unknown =>
      getState().experiment === experiment && !getState().frame?.runs.every(({ stop }) => stop) && showPlaying(true);
    announce();
    return session.play().then(announce);
  });

export const step = (): void =>
  attempt(async () => {
    await prepareToTrain();
    await session.step();
  });

export const toggleSlow = (): void =>
  attempt(() => {
    const slow = !getState().slow;
    setState({ slow });
    return session.setSlowMotion(slow);
  });

export const reset = (): void => attempt(() => restart(experimentFromHere()));

const KEYS: Record<string, () => void> = { ' ': togglePlay, s: step, m: toggleSlow, r: reset };

export function onKey(event: KeyboardEvent): void {
  const action = KEYS[event.key.toLowerCase()];
  const target = event.target as Element;
  const typing = target.closest('input[type=text], textarea, select, dialog');
  const pressing = event.key === ' ' && target.closest('button, summary, input[type=checkbox]');
  if (!action || typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}
