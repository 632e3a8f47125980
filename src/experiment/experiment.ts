/** An experiment: up to six runs of one problem, each described by how it differs from what they share. */
import type { EngineName } from '../engine/contract';
import { builtinName } from '../problem/builtin';
import {
  appliesTo,
  type Method,
  METHODS,
  type Optimizer,
  SETTING_NAMES,
  type SettingName,
  type Settings,
  SETTINGS,
} from '../train/settings';
import type { Change, RunConfig } from '../train/state';
import { defaultPreset, openingRuns, type Preset, PRESETS, presetSettings } from './presets';
import { sameValue, settingToText } from './validate';

export const MAX_RUNS = 6;

export interface Experiment {
  /** The text of a `.pde` file. */
  problem: string;
  /** Where `shared` started from. It has no other effect. */
  preset: Preset;
  shared: Settings;
  runs: { settings: Partial<Settings>; changes: Change[] }[];
  engine: EngineName | 'auto';
}

export const METHOD_LABELS: Record<Method, string> = {
  pinn: 'PINN',
  'pinn+data': 'PINN + data',
  'pinn+pw': 'PINN + PW',
  'ga-pinn': 'GA-PINN',
  'ga-pinn+pw': 'GA-PINN + PW',
  dgm: 'DGM',
};

export const OPTIMIZER_LABELS: Record<Optimizer, string> = {
  adam: 'Adam',
  sgd: 'SGD',
  soap: 'SOAP',
  'gauss-newton': 'Gauss–Newton',
};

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
    runs: METHODS.map((method) => ({ method })),
  },
];

export function openingExperiment(problem: string, preset: Preset = defaultPreset(problem)): Experiment {
  const runs = openingRuns(problem, preset).map((settings) => ({ settings, changes: [] }));
  return { problem, preset, shared: presetSettings(problem, preset), runs, engine: 'auto' };
}

export const configsOf = ({ problem, shared, runs }: Experiment): RunConfig[] =>
  runs.map(({ settings, changes }) => ({ problem, settings: { ...shared, ...settings }, changes }));

/** The settings in which some of these differ. */
const varying = (all: Settings[]): SettingName[] =>
  SETTING_NAMES.filter((name) => all.some((settings) => !sameValue(settings[name], all[0][name])));

/** The inverse of `configsOf`, under the preset that is nearest to the first run. */
export function experimentOf(configs: RunConfig[], engine: Experiment['engine']): Experiment {
  const { problem, settings: shared } = configs[0];
  const own = varying(configs.map(({ settings }) => settings));
  const distance = (preset: Preset): number => varying([shared, presetSettings(problem, preset)]).length;
  const presets = PRESETS.filter((preset) => preset !== 'paper' || builtinName(problem) !== null);
  const runs = configs.map(({ settings, changes }) => ({
    settings: Object.fromEntries(own.map((name) => [name, settings[name]])),
    changes,
  }));
  return { problem, preset: presets.sort((a, b) => distance(a) - distance(b))[0], shared, runs, engine };
}

const methodLabel = (settings: Settings): string =>
  METHOD_LABELS[settings.method].replace('PW', settings.weighting.toUpperCase());

function settingLabel(name: SettingName, settings: Settings): string {
  const { label, range } = SETTINGS[name];
  const value = settings[name];
  if (name === 'optimizer') return OPTIMIZER_LABELS[settings.optimizer];
  if (name === 'labelPoints') return settings.labelPoints ? `${settings.labelPoints.length} placed samples` : '';
  if (name === 'constants') return Object.keys(settings.constants).length > 0 ? settingToText(value) : '';
  if (range.kind === 'choice') return String(value);
  const text = range.kind === 'switch' ? (value ? 'on' : 'off') : settingToText(value);
  return `${label[0].toLowerCase()}${label.slice(1)} ${text}`;
}

/** A distinct name for each run, from the settings that differ between the runs on which they have an effect. */
export function runLabels(experiment: Experiment): string[] {
  const all = configsOf(experiment).map(({ settings }) => settings);
  const telling = varying(all).filter(
    (name) =>
      name !== 'method' &&
      name !== 'weighting' &&
      varying(all.filter((settings) => appliesTo(name, settings))).includes(name),
  );
  const methodsDiffer = new Set(all.map(methodLabel)).size > 1;
  const labels = all.map((settings) => {
    const parts = telling.filter((name) => appliesTo(name, settings)).map((name) => settingLabel(name, settings));
    return [methodsDiffer && methodLabel(settings), ...parts].filter(Boolean).join(', ') || methodLabel(settings);
  });
  return labels.map((label, run) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${run + 1})`,
  );
}
