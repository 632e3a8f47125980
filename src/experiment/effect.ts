/** Which settings, and which of their values for each term, make a difference to one run. */
import type { Problem } from '../problem/problem';
import { appliesTo, isWeightedTerm, type SettingName, SETTINGS } from '../train/settings';
import type { RunConfig } from '../train/state';
import { runProblem } from './runProblem';

export type RunInputs = Pick<RunConfig, 'problem' | 'settings' | 'data'>;

/** What a setting needs besides the method and optimiser that the table asks for. */
const NEEDS: Partial<Record<SettingName, (run: RunInputs, problem: Problem) => boolean>> = {
  labels: ({ settings, data }) => !data && !settings.labelPoints,
  labelPoints: ({ data }) => !data,
  decaySteps: ({ settings }) => settings.decay > 1,
  // With one coordinate, a face is a single point.
  conditionPoints: (_, { terms, coordinates }) =>
    terms.slice(1).some(({ region }) => coordinates.length > 1 || !('axis' in region)),
  weightedTerms: ({ settings }, { terms }) => terms.length > 1 || !isWeightedTerm(settings, 0),
};

/** For a setting that has a value for each term: the terms whose value counts. */
export function effectiveTerms(name: SettingName, { problem, settings }: RunInputs): number[] {
  const terms = appliesTo(name, settings) ? [...runProblem(problem, settings).terms.keys()] : [];
  return terms.filter((term) => SETTINGS[name].group !== 'weighting' || isWeightedTerm(settings, term));
}

export const hasEffect = (name: SettingName, run: RunInputs): boolean =>
  SETTINGS[name].range.kind === 'terms'
    ? effectiveTerms(name, run).length > 0
    : appliesTo(name, run.settings) && (NEEDS[name]?.(run, runProblem(run.problem, run.settings)) ?? true);
