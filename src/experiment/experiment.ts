/** An experiment: up to six runs of one problem, with their data. Links, saves, the editor and the controls share it. */
import type { EngineName } from '../engine/contract';
import { builtinName } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { InputError, type Problem } from '../problem/problem';
import { METHOD_NAMES } from '../train/methods';
import { checkConfig } from '../train/refusals';
import { SETTING_NAMES, type SettingName, type Settings } from '../train/settings';
import { stagesOf } from '../train/stages';
import type { RunConfig, SampleRole } from '../train/state';
import { defaultPreset, openingRuns, type Preset, PRESETS, presetSettings } from './presets';
import { sameValue } from './validate';

export const MAX_RUNS = 6;

/** Samples that were too many to travel in a link. */
export interface MissingFile {
  role: SampleRole;
  file: string;
  /** Of the sender's samples, as `checksumOfSamples` gives it. */
  checksum: number;
  /** The runs that need them. */
  runs: number[];
}

export interface Experiment {
  /** One for each run. */
  configs: RunConfig[];
  /** Where the settings started from. It has no other effect. */
  preset: Preset;
  engine: EngineName | 'auto';
  /** Nothing runs until these are supplied. */
  missing?: MissingFile[];
}

export const COMPARISONS: { label: string; help: string; runs: Partial<Settings>[] }[] = [
  {
    label: 'PW against plain',
    help: 'The same network on the same points, without and with point weights.',
    runs: [{ method: 'pinn' }, { method: 'pinn+pw' }],
  },
  {
    label: 'GA-PINN against PINN',
    help: 'No labelled samples, the samples as one more loss term, and the same samples through a discriminator.',
    runs: [{ method: 'pinn' }, { method: 'pinn+data' }, { method: 'ga-pinn' }],
  },
  {
    label: 'All six methods',
    help: 'Every method of the paper, from the same initial weights.',
    runs: METHOD_NAMES.map((method) => ({ method })),
  },
];

export function openingExperiment(problem: string, preset: Preset = defaultPreset(problem)): Experiment {
  const shared = presetSettings(problem, preset);
  const configs = openingRuns(problem, preset).map((own) => ({
    problem,
    settings: { ...shared, ...own },
    changes: [],
  }));
  return { configs, preset, engine: 'auto' };
}

/** The settings in which some of these differ. */
export const varying = (all: Settings[]): SettingName[] =>
  SETTING_NAMES.filter((name) => all.some((settings) => !sameValue(settings[name], all[0][name])));

/** For a run that does not say where it started from. */
export function nearestPreset({ problem, settings }: RunConfig): Preset {
  const distance = (preset: Preset): number => varying([settings, presetSettings(problem, preset)]).length;
  const presets = PRESETS.filter((preset) => preset !== 'paper' || builtinName(problem) !== null);
  return presets.sort((a, b) => distance(a) - distance(b))[0];
}

export const problemOf = ({ configs: [first] }: Experiment): Problem =>
  parseProblem(first.problem, first.settings.constants);

export const withSettings = (
  experiment: Experiment,
  settingsOf: (settings: Settings, run: number) => Settings,
): Experiment => ({
  ...experiment,
  configs: experiment.configs.map((config, run) => ({ ...config, settings: settingsOf(config.settings, run) })),
});

/** Throws an InputError if any run would be refused. */
export function checkExperiment({ configs, missing = [] }: Experiment): void {
  if (missing.length > 0) {
    const files = missing.map(({ file, role }) => `${file} as its ${role === 'data' ? 'labelled samples' : role}`);
    throw new InputError(`This experiment needs ${files.join(' and ')}. A link cannot hold that much data.`);
  }
  if (configs.length < 1 || configs.length > MAX_RUNS)
    throw new InputError(`An experiment has 1 to ${MAX_RUNS} runs, not ${configs.length}.`);
  if (configs.some(({ problem }) => problem !== configs[0].problem))
    throw new InputError('Runs can only be compared if they solve the same problem.');
  for (const stage of configs.flatMap(stagesOf)) checkConfig(stage);
}
