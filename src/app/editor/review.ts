/** What a text and some CSV files come to: the runs that they would start, or what is wrong with them. */
import { builtinName } from '../../problem/builtin';
import { ParseError, parseProblem } from '../../problem/parse';
import { about, InputError, type Problem } from '../../problem/problem';
import { referenceOf } from '../../problem/reference';
import { readSamples, writeCsv } from '../../formats/csv';
import {
  checkExperiment,
  type Experiment,
  openingExperiment,
  problemOf,
  withSettings,
} from '../../experiment/experiment';
import { presetSettings } from '../../experiment/presets';
import { sameValue } from '../../experiment/validate';
import { warningsOf } from '../../train/checks';
import { SETTING_NAMES, usesLabels } from '../../train/settings';
import type { RunConfig } from '../../train/state';

export const ROLES = ['data', 'reference'] as const;
export type Role = (typeof ROLES)[number];

/** Kept as text, since the columns that it needs change with the problem. */
export interface DataFile {
  name: string;
  text: string;
  role: Role;
}

export interface Review {
  /** Null if the text has an error. */
  problem: Problem | null;
  /** Null if anything is in the way of training. */
  experiment: Experiment | null;
  error: InputError | null;
  warnings: string[];
}

export function filesOf(experiment: Experiment): DataFile[] {
  const { coordinates, unknowns } = problemOf(experiment);
  return ROLES.flatMap((role) => {
    const samples = experiment.configs[0][role];
    const header = [...coordinates.map(({ name }) => name), ...unknowns];
    return samples
      ? [{ name: 'The file in use', role, text: writeCsv(header, [...samples.points.coordinates, ...samples.values]) }]
      : [];
  });
}

/** A large file takes a second to read, so it is read again only if what it must fit has changed. */
const readings = new WeakMap<DataFile, { key: string; samples: RunConfig['data'] }>();

function samplesOf(file: DataFile, problem: Problem): RunConfig['data'] {
  const key = JSON.stringify([problem.coordinates, problem.shapes, problem.unknowns]);
  if (readings.get(file)?.key !== key)
    readings.set(file, { key, samples: about(file.name, () => readSamples(file.text, problem).read) });
  return readings.get(file)?.samples;
}

const formOf = ({ coordinates, unknowns, found, terms }: Problem): string =>
  JSON.stringify([coordinates.map(({ name }) => name), unknowns, found.length, terms.length]);

/** While a problem of the user's own is only touched up, the settings that they changed from its preset stay. */
function experimentFor(text: string, problem: Problem, present: Experiment): Experiment {
  const before = present.configs[0].problem;
  if (text === before) return present;
  if (
    builtinName(before) ||
    builtinName(text) ||
    present.preset === 'paper' ||
    formOf(problemOf(present)) !== formOf(problem)
  )
    return { ...openingExperiment(text), engine: present.engine };
  const [was, next] = [before, text].map((each) => presetSettings(each, present.preset));
  const configs = present.configs.map((config) => {
    const changed = SETTING_NAMES.filter((name) => !sameValue(config.settings[name], was[name]));
    const own = Object.fromEntries(changed.map((name) => [name, config.settings[name]]));
    return { ...config, problem: text, settings: { ...next, ...own, constants: {}, labelPoints: null } };
  });
  return { ...present, configs };
}

function withFiles(experiment: Experiment, files: DataFile[]): Experiment {
  const problem = problemOf(experiment);
  const [data, reference] = ROLES.map((role) => files.filter((file) => file.role === role));
  if (data.length > 1 || reference.length > 1)
    throw new InputError('Two files have the same role. Change the role of one, or remove it.');
  const samples = {
    data: data[0] && samplesOf(data[0], problem),
    reference: reference[0] && samplesOf(reference[0], problem),
  };
  const configs = experiment.configs.map((config) => ({ ...config, ...samples }));
  // Samples that no run would use go to the last run; and once they are removed, there may be nothing to draw others from.
  const isUnused = samples.data && !configs.some(({ settings }) => usesLabels(settings));
  const isStranded =
    !samples.data && experiment.configs[0].data && problem.found.length === 0 && !referenceOf(problem).solution;
  return withSettings({ ...experiment, configs }, (settings, run) => {
    if (isUnused && run === configs.length - 1) return { ...settings, method: 'pinn+data' };
    return isStranded && usesLabels(settings) ? { ...settings, method: 'pinn' } : settings;
  });
}

export function review(text: string, files: DataFile[], present: Experiment): Review {
  let problem: Problem | null = null;
  try {
    problem = parseProblem(text);
    const experiment = withFiles(experimentFor(text, problem, present), files);
    checkExperiment(experiment);
    const [config] = experiment.configs;
    const notice = (problem.solver || problem.exact.some(Boolean)) && referenceOf(problem).notice;
    return { problem, experiment, error: null, warnings: [...(notice ? [notice] : []), ...warningsOf(config)] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problem, experiment: null, error, warnings: [] };
  }
}

export const placed = (error: InputError | null): ParseError | null => (error instanceof ParseError ? error : null);
