/** What a text and some CSV files come to: the runs that they would start, or what is wrong with them. */
import {
  checkExperiment,
  type Experiment,
  openingExperiment,
  problemOf,
  withSettings,
} from '../../experiment/experiment';
import { checksumOfSamples } from '../../formats/checksum';
import { parseProblem } from '../../problem/parse';
import { InputError, type Problem } from '../../problem/problem';
import { referenceOf } from '../../problem/reference';
import { warningsOf } from '../../train/checks';
import { usesLabels } from '../../train/settings';
import { type OwnSamples, type RunConfig, SAMPLE_ROLES, type SampleRole } from '../../train/state';
import { whyUnscored } from '../../train/unscored';
import { type DataFile, readingOf } from './csvFiles';
import { isTouchUp, runningText, touchedUp } from './touchUp';

export interface Review {
  /** Null if the text has an error. */
  problem: Problem | null;
  /** Null if anything is in the way of training. */
  experiment: Experiment | null;
  /** What differs from the running experiment. After a change of reference alone, the runs can go on. */
  change?: 'problem' | 'runs' | 'reference';
  /** Not that of a file, which is shown beside the file. */
  error: InputError | null;
  warnings: string[];
}

const sameSamples = (role: SampleRole, ...configs: [RunConfig, RunConfig]): boolean =>
  new Set(configs.map(({ [role]: samples }) => samples && checksumOfSamples(samples))).size === 1;

/** Null if a file has an error or no role. */
function withFiles(
  { configs, preset, engine }: Experiment,
  problem: Problem,
  files: DataFile[],
  isNew: boolean,
): Experiment | null {
  const samples = new Map<DataFile, OwnSamples>();
  for (const file of files) {
    const reading = readingOf(file, problem);
    if (reading instanceof InputError || !file.role) return null;
    samples.set(file, reading.read);
  }
  const samplesFor = (run: number, role: SampleRole): OwnSamples | undefined => {
    const [file, second] = files.filter((each) => each.role === role && (isNew || (each.runs?.includes(run) ?? true)));
    if (second) throw new InputError('Two files have the same role. Remove one of them.');
    return samples.get(file);
  };
  const filled = configs.map((config, run) => ({
    ...config,
    ...Object.fromEntries(SAMPLE_ROLES.map((role) => [role, samplesFor(run, role)])),
  }));
  // New samples that no run would use go to the last run; and once they are removed, there may be nothing to draw others from.
  const isNewData =
    files.some(({ role, checksum }) => role === 'data' && checksum === undefined) &&
    filled.some((config, run) => !sameSamples('data', config, configs[run]));
  const isUnused = isNewData && !filled.some(({ settings }) => usesLabels(settings));
  const isStranded = (run: number): boolean =>
    Boolean(configs[run].data) && !filled[run].data && problem.found.length === 0 && !referenceOf(problem).solution;
  return withSettings({ configs: filled, preset, engine }, (settings, run) => {
    if (isUnused && run === filled.length - 1) return { ...settings, method: 'pinn+data' };
    return isStranded(run) && usesLabels(settings) ? { ...settings, method: 'pinn' } : settings;
  });
}

function changeOf({ configs }: Experiment, present: Experiment): Review['change'] {
  const isSame = (role: SampleRole): boolean =>
    configs.every((config, run) => sameSamples(role, config, present.configs[run]));
  const trainsAlike = configs.every(({ problem, settings }, run) => {
    const before = present.configs[run];
    return problem === before.problem && settings === before.settings;
  });
  return trainsAlike && isSame('data') && !isSame('reference') ? 'reference' : 'runs';
}

export function review(text: string, files: DataFile[], present: Experiment): Review {
  let problem: Problem | null = null;
  try {
    problem = parseProblem(text);
    const isNew = text !== runningText(present) && !isTouchUp(text, present);
    const start = isNew ? { ...openingExperiment(text), engine: present.engine } : touchedUp(text, present);
    const experiment = withFiles(start, problem, files, isNew);
    if (!experiment) return { problem, experiment, error: null, warnings: [] };
    checkExperiment(experiment);
    const notice = (problem.solver || problem.exact.some(Boolean)) && referenceOf(problemOf(experiment)).notice;
    const warnings = [notice, whyUnscored(experiment.configs), ...warningsOf(experiment.configs[0])];
    const change = isNew ? 'problem' : changeOf(experiment, present);
    return { problem, experiment, change, error: null, warnings: warnings.filter((each) => typeof each === 'string') };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problem, experiment: null, error, warnings: [] };
  }
}
