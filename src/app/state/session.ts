/** The page's end of the worker: takes in frames, and passes on live changes. */
import type { Experiment } from '../../experiment/experiment';
import { sameValue } from '../../experiment/validate';
import { writeLink } from '../../formats/link';
import type { SettingName, Settings } from '../../train/settings';
import { stageStart } from '../../train/stages';
import { type Change, type RunConfig, settingsAt } from '../../train/state';
import { startSession } from '../../worker/client';
import { Aborted } from '../../worker/pauseController';
import type { Frame, SessionListener } from '../../worker/protocol';
import { withFrameCost } from './frameCost';
import { labelsOf } from './labels';
import { attempt, complain, getState, setState, type State } from './store';

/** For each run, the live changes that the worker has not been sent, and those that no frame has shown yet. */
let unsent: Partial<Settings>[] = [];
let unrecorded: Partial<Settings>[] = [];
let sending: ReturnType<typeof setTimeout> | undefined;

let onFailure: (message: string) => void = complain;

const listener: SessionListener = {
  // A fault in drawing is the page's own, and no reason to stop training.
  frame: (frame) => (async () => withFrameCost(() => show(frame)))().catch(reportError),
  failure: (message) => onFailure(message),
};

let connection = startSession(listener);
export let session = connection.remote;

export function answerFailures(answer: typeof onFailure): void {
  onFailure = answer;
}

/** Another worker, with no runs. */
export function renewSession(): void {
  connection.end(new Aborted());
  connection = startSession(listener);
  session = connection.remote;
  unsent = [];
  attempt(() => session.setSlowMotion(getState().slow));
}

/** Shows another experiment, with its first frame if it has been loaded. */
export function showExperiment(frame: Frame | null, state: Partial<State> & Pick<State, 'experiment'>): void {
  [unsent, unrecorded] = [[], []];
  show(frame, state);
}

/** Says so without waiting for a frame, which a large network takes a while over and a crashed worker never sends. */
export const showPlaying = (playing: boolean): void =>
  setState(({ frame }) => ({ frame: frame && { ...frame, playing } }));

export const pause = (): Promise<void> => session.pause().then(() => showPlaying(false));

const configAt = ({ experiment, frame }: Pick<State, 'experiment' | 'frame'>, run: number): RunConfig => ({
  ...experiment.configs[run],
  changes: frame?.runs[run].changes ?? experiment.configs[run].changes,
});

/** Sets `frame` and whatever follows from it. Settings keep their identity while they keep their values. */
function show(frame: Frame | null, others: Partial<State> = {}): void {
  const state = { ...getState(), ...others, frame };
  const settings = state.experiment.configs.map((_, run) => {
    const recorded = settingsAt(configAt(state, run), frame?.runs[run].iteration ?? 0);
    const open = Object.entries(unrecorded[run] ?? {}).filter(
      ([name, value]) => !sameValue(value, recorded[name as SettingName]),
    );
    unrecorded[run] = Object.fromEntries(open);
    return { ...recorded, ...unrecorded[run] };
  });
  if (!others.experiment && JSON.stringify(settings) === JSON.stringify(state.settings))
    return setState({ ...others, frame });
  setState({ ...others, frame, settings, labels: labelsOf(state.experiment, settings) });
}

/** The experiment that reproduces the runs as they have gone so far. */
export function experimentSoFar(): Experiment {
  const state = getState();
  const configs = state.experiment.configs.map((_, run) => {
    const config = configAt(state, run);
    const iteration = state.frame?.runs[run].iteration ?? 0;
    const latest = Object.entries(unrecorded[run] ?? {}).map(
      ([setting, value]) => ({ iteration, setting, value }) as Change,
    );
    return { ...config, changes: [...config.changes, ...latest].sort((a, b) => a.iteration - b.iteration) };
  });
  return { ...state.experiment, configs };
}

/** It names the engine that is training, since engines round differently. */
export const linkSoFar = (): string =>
  writeLink({ ...experimentSoFar(), engine: getState().frame?.engine.name ?? getState().experiment.engine });

/** The experiment that starts afresh from what the controls show. A run that has stages goes through them again. */
export function experimentFromHere(): Experiment {
  const state = getState();
  if (state.requested) return state.requested;
  const configs = state.settings.map((now, run) => {
    const config = configAt(state, run);
    const done = state.frame?.runs[run].iteration ?? 0;
    const staged = config.changes
      .filter(({ iteration }) => iteration > 0 && stageStart(config, iteration) === iteration)
      .map(({ setting }) => setting);
    return {
      ...config,
      settings: { ...now, ...Object.fromEntries(staged.map((name) => [name, config.settings[name]])) },
      changes: config.changes.filter(({ iteration, setting }) => iteration > done || staged.includes(setting)),
    };
  });
  return { ...state.experiment, configs };
}

/** The controls answer at once, while a drag reaches the worker, the curves and the link a few times a second. */
export function changeLive(run: number, change: Partial<Settings>): void {
  unsent[run] = { ...unsent[run], ...change };
  unrecorded[run] = { ...unrecorded[run], ...change };
  show(getState().frame);
  sending ??= setTimeout(() => attempt(sendChanges), 200);
}

export async function sendChanges(): Promise<void> {
  const changes = unsent;
  unsent = [];
  clearTimeout(sending);
  sending = undefined;
  await Promise.all(changes.map((change, run) => session.change(run, change)));
}
