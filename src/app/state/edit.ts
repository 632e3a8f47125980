/** What the controls do to the experiment. Each of these shows its own failure and then leaves the runs alone. */
import {
  checkExperiment,
  type Experiment,
  MAX_RUNS,
  openingExperiment,
  varying,
  withSettings,
} from '../../experiment/experiment';
import { type Preset, presetSettings, suitedTo } from '../../experiment/presets';
import { sameValue } from '../../experiment/validate';
import { isHeavy } from '../../train/cost';
import { SETTING_NAMES, SETTINGS, type Settings } from '../../train/settings';
import { stagesOf } from '../../train/stages';
import type { RunConfig } from '../../train/state';
import type { EngineChoice } from '../../worker/protocol';
import { runLetter } from '../ui/format';
import { load } from './load';
import { changeLive, experimentFromHere } from './session';
import { attempt, getState, setState } from './store';

/** Runs that the user has paused stay paused; those that were training, or had finished, train again. */
export function restart(experiment: Experiment, cause?: string, play = wantsToPlay()): Promise<boolean> {
  const { frame, saveId, embed } = getState();
  const trained = frame?.runs.some(({ iteration }) => iteration > 0);
  const kept = trained && saveId && !embed ? 'The previous runs are kept under Runs.' : undefined;
  const notice = cause && trained ? `${cause} needs a restart. The previous curves stay, drawn faint.` : kept;
  return load(experiment, { play, notice, undoable: true });
}

/** For an experiment that someone else wrote. */
export function loadUnasked(experiment: Experiment, play: boolean): Promise<boolean> {
  const heavy = play && isHeavy(experiment.configs.flatMap(stagesOf));
  const notice = heavy ? 'This asks for heavy work, so it opens paused. Press play to start.' : undefined;
  return load(experiment, { play: play && !heavy, notice });
}

function wantsToPlay(): boolean {
  const { frame, place } = getState();
  return place === 'playground' && (!frame || frame.playing || frame.runs.every(({ stop }) => stop));
}

/** Changes one run, or all: in mid-run if every changed setting is live, else by a restart. */
export const edit = (change: (settings: Settings) => Partial<Settings>, scope = getState().scope): void =>
  attempt(() => {
    const before = experimentFromHere();
    const after = withSettings(before, (settings, run) =>
      (scope ?? run) === run ? { ...settings, ...change(settings) } : settings,
    );
    const changed = after.configs.map(({ settings }, run) =>
      SETTING_NAMES.filter((name) => !sameValue(settings[name], before.configs[run].settings[name])),
    );
    if (changed.flat().length === 0) return undefined;
    const fixed = changed.flat().find((name) => !SETTINGS[name].live);
    if (fixed || getState().requested) return restart(after, fixed && `A change of “${SETTINGS[fixed].label}”`);
    checkExperiment(after);
    return changed.forEach((names, run) => {
      const { settings } = after.configs[run];
      if (names.length > 0) changeLive(run, Object.fromEntries(names.map((name) => [name, settings[name]])));
    });
  });

export const chooseProblem = (text: string): void =>
  attempt(() => {
    const { engine } = experimentFromHere();
    setState({ scope: null });
    return restart({ ...openingExperiment(text), engine });
  });

const methodsOf = ({ configs }: Experiment): string => String(configs.map(({ settings }) => settings.method));

/** Keeps what is being compared, the seed and the constants; the preset decides the rest. */
export const choosePreset = (preset: Preset): void =>
  attempt(() => {
    const before = experimentFromHere();
    const [{ problem }] = before.configs;
    const [was, next] = [before.preset, preset].map((each) => openingExperiment(problem, each));
    // The runs that a problem opens with may depend on the preset, whose optimiser does not suit every method.
    const reopened = methodsOf(before) === methodsOf(was) && next.configs.length === was.configs.length;
    const differing = varying(before.configs.map(({ settings }) => settings));
    const kept = [...differing, 'method', 'weighting', 'seed', 'constants'] as const;
    const configs = before.configs.map((config, run) => ({
      ...config,
      changes: [],
      settings: {
        ...presetSettings(problem, preset),
        ...Object.fromEntries(kept.map((name) => [name, config.settings[name]])),
        ...(reopened && { method: next.configs[run].settings.method }),
      },
    }));
    return restart({ ...before, preset, configs }, 'Another preset');
  });

export const chooseEngine = (engine: EngineChoice): void =>
  attempt(() => restart({ ...experimentFromHere(), engine }, 'Another engine'));

const withRuns = (configsFrom: (configs: RunConfig[]) => RunConfig[]): Promise<boolean> => {
  const before = experimentFromHere();
  return restart({ ...before, configs: configsFrom(before.configs) });
};

/** Replaces the runs by variants of the first. */
export const compare = (variants: readonly Partial<Settings>[]): void =>
  attempt(() => {
    setState({ scope: null });
    return withRuns(([first]) => {
      const shared = suitedTo(
        first.settings,
        variants.map(({ method }) => method),
      );
      return variants.map((variant) => ({ ...first, changes: [], settings: { ...shared, ...variant } }));
    });
  });

/** Adds a copy of the chosen run, or of the last, and points the controls at it. */
export const addRun = (): void =>
  attempt(async () => {
    const copied = getState().scope ?? -1;
    const added = await withRuns((configs) => [...configs, configs.at(copied) ?? configs[0]].slice(0, MAX_RUNS));
    if (added) setState({ scope: getState().settings.length - 1 });
  });

export const removeRun = (run: number): void =>
  attempt(() => {
    setState({ scope: null });
    const { configs, ...choices } = experimentFromHere();
    if (configs.length < 2) return undefined;
    const notice = `Run ${runLetter(run)} was removed, and the others start again.`;
    return load({ ...choices, configs: configs.toSpliced(run, 1) }, { play: wantsToPlay(), notice, undoable: true });
  });
