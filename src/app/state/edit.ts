/** What the controls do to the experiment. Each of these shows its own failure and then leaves the runs alone. */
import { sum } from 'd3-array';
import {
  checkExperiment,
  type Experiment,
  MAX_RUNS,
  openingExperiment,
  problemOf,
  varying,
} from '../../experiment/experiment';
import { type Preset, presetSettings, suitedTo } from '../../experiment/presets';
import { sameValue } from '../../experiment/validate';
import { writeLink } from '../../formats/link';
import { costOf, isHeavy } from '../../train/cost';
import { SETTING_NAMES, SETTINGS, type Settings } from '../../train/settings';
import { stagesOf } from '../../train/stages';
import type { RunConfig } from '../../train/state';
import type { EngineChoice } from '../../worker/protocol';
import { runLetter, short } from '../ui/format';
import { load, refuse } from './load';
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

/** Runs take their memory as they are built, even paused. Beyond this many floats, 512 MiB, the user is asked first. */
const LARGE = 2 ** 27;

/** For an experiment that someone else wrote. */
export async function loadUnasked(experiment: Experiment, play: boolean): Promise<boolean> {
  checkExperiment(experiment);
  const problem = problemOf(experiment);
  const floats = sum(experiment.configs, (config) => costOf(problem, config).floats);
  if (floats > LARGE) {
    const text = `These runs need at least ${short(floats / 2 ** 28, 2)} GiB of memory, so they have not been opened.`;
    await refuse({ text, link: writeLink(experiment), isRead: true, isLarge: true }, experiment);
    return false;
  }
  const heavy = play && isHeavy(experiment.configs.flatMap(stagesOf));
  const notice = heavy ? 'This asks for heavy work, so it opens paused. Press play to start.' : undefined;
  return load(experiment, { play: play && !heavy, notice });
}

function wantsToPlay(): boolean {
  const { frame, place } = getState();
  return place === 'playground' && (!frame || frame.playing || frame.runs.every(({ stop }) => stop));
}

/** What the controls show. In a later stage, that is not what the run starts with. */
function settingsNow(): Settings[] {
  const { requested, settings } = getState();
  return requested?.configs.map((config) => config.settings) ?? settings;
}

/**
 * Changes one run, or all: in mid-run if every changed setting is live, else by a restart, after which the changed
 * settings hold in every stage.
 */
export const edit = (change: (settings: Settings) => Partial<Settings>, scope = getState().scope): void =>
  attempt(() => {
    const changed = settingsNow().map((settings, run): Partial<Settings> => {
      const next = (scope ?? run) === run ? { ...settings, ...change(settings) } : settings;
      const names = SETTING_NAMES.filter((name) => !sameValue(next[name], settings[name]));
      return Object.fromEntries(names.map((name) => [name, next[name]]));
    });
    const names = changed.flatMap((own) => SETTING_NAMES.filter((name) => name in own));
    if (names.length === 0) return undefined;
    const before = experimentFromHere();
    const configs = before.configs.map((config, run) => ({
      ...config,
      settings: { ...config.settings, ...changed[run] },
      changes: config.changes.filter(({ setting }) => !(setting in changed[run])),
    }));
    const after = { ...before, configs };
    const fixed = names.find((name) => !SETTINGS[name].live);
    if (fixed || getState().requested) return restart(after, fixed && `A change of “${SETTINGS[fixed].label}”`);
    checkExperiment(after);
    return changed.forEach((own, run) => Object.keys(own).length > 0 && changeLive(run, own));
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
        settingsNow()[0],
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
