/** The page's end of the worker: loads experiments, passes on live changes and takes in frames. */
import type { SavedRun } from '../../formats/runFile';
import { sameValue } from '../../experiment/validate';
import { isAdversarial, type SettingName, type Settings } from '../../train/settings';
import { type Change, type RunConfig, settingsAt } from '../../train/state';
import { startSession } from '../../worker/client';
import type { Frame, SessionListener } from '../../worker/protocol';
import { withFrameCost } from './frameCost';
import { checkExperiment, type Experiment, problemOf } from '../../experiment/experiment';
import { runLabels } from '../../experiment/runLabels';
import { openingView, sameSpace } from './slice';
import { attempt, complain, getState, layersFor, setState, type State } from './store';

export interface LoadOptions {
  play: boolean;
  /** Goes on from these, whose configs are the experiment's. */
  saved?: SavedRun[];
  /** Shown once the runs are loaded. */
  notice?: string;
}

/** For each run, the live changes that the worker has not been sent, and those that no frame has shown yet. */
let unsent: Partial<Settings>[] = [];
let unrecorded: Partial<Settings>[] = [];
let sending: ReturnType<typeof setTimeout> | undefined;
/** The latest frame that came during a load. It is shown together with the experiment that it belongs to. */
let held: Frame | null = null;
let loading: Promise<unknown> = Promise.resolve();

let onFailure: (message: string) => void = complain;

const listener: SessionListener = {
  frame: (frame) =>
    withFrameCost(() => {
      if (getState().requested) held = frame;
      else show(frame);
    }),
  failure: (message) => onFailure(message),
};

export let session = startSession(listener);

export function answerFailures(answer: typeof onFailure): void {
  onFailure = answer;
}

/** Another worker, with no runs, in place of one that has failed. */
export function renewSession(): void {
  session.close();
  session = startSession(listener);
  unsent = [];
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
  setState({ ...others, frame, settings, labels: runLabels(state.experiment.configs[0].problem, settings) });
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

/** The experiment that starts afresh from what the controls show. */
export function experimentFromHere(): Experiment {
  const state = getState();
  if (state.requested) return state.requested;
  const configs = state.settings.map((settings, run) => {
    const config = configAt(state, run);
    const done = state.frame?.runs[run].iteration ?? 0;
    return { ...config, settings, changes: config.changes.filter(({ iteration }) => iteration > done) };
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

/**
 * Replaces the runs; resolves to false if a later call overtook this one. If the experiment is refused it throws the reason,
 * and the current runs go on untouched.
 */
export async function load(experiment: Experiment, options: LoadOptions): Promise<boolean> {
  checkExperiment(experiment);
  attempt(sendChanges);
  setState({ requested: experiment });
  const turn = loading.then(() => getState().requested === experiment && replaceRuns(experiment, options));
  loading = turn.catch(() => undefined);
  return turn;
}

async function replaceRuns(experiment: Experiment, { play, saved, notice }: LoadOptions): Promise<boolean> {
  const before = getState();
  const problem = problemOf(experiment);
  const runs = experiment.configs.length;
  const layers = String(before.layers) === String(layersFor(before.experiment)) ? layersFor(experiment) : before.layers;
  const kept = sameSpace(problem, before.problem) ? before.view : openingView(problem);
  const view = { ...kept, residual: layers.includes('residual'), iteration: null };
  const stillRequested = (): Experiment | null => (getState().requested === experiment ? null : getState().requested);
  try {
    await session.load(saved ?? experiment.configs, experiment.engine, view);
  } catch (error) {
    show(held ?? getState().frame, { requested: stillRequested() });
    held = null;
    throw error;
  }
  unrecorded = [];
  const trained = before.frame?.runs.some(({ iteration }) => iteration > 0);
  const previousCurves =
    trained && before.frame ? before.frame.runs.map(({ curves }) => curves) : before.previousCurves;
  const { scope, curveOptions } = getState();
  const asked = experiment.engine !== 'auto' && (!before.frame || experiment.engine !== before.experiment.engine);
  const fellBack = before.frame !== null && before.frame.engine.name !== held?.engine.name;
  const passedOver = (asked || fellBack) && held?.engine.notice;
  const text = [passedOver, notice].filter(Boolean).join(' ');
  show(held && { ...held, playing: play }, {
    experiment,
    requested: stillRequested(),
    problem,
    view,
    layers,
    previousCurves:
      experiment.configs[0].problem === before.experiment.configs[0].problem && !saved ? previousCurves : [],
    scope: scope !== null && scope < runs && runs > 1 ? scope : null,
    enlarged: null,
    curveOptions:
      experiment.configs.some(({ settings }) => isAdversarial(settings)) || curveOptions.losses !== 'adversarial'
        ? curveOptions
        : { ...curveOptions, losses: 'total' },
    notice: text ? { text, error: false } : null,
  });
  held = null;
  if (play) await session.play();
  return true;
}
