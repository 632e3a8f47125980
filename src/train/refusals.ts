/** Runs that make no sense or are too large, refused before any work is done. */
import { parameterCount } from '../engine/network';
import { variablesOf } from '../expr/traverse';
import { undefinedStretch } from '../problem/checks/finite';
import { derivativesIn } from '../problem/derivatives';
import { parseProblem } from '../problem/parse';
import { InputError, found, type Problem } from '../problem/problem';
import { channelsFor } from './channels';
import { generatorOf } from './networks';
import { isAdversarial, SETTINGS, type Settings, usesLabels } from './settings';
import type { RunConfig } from './state';

/** JᵀJ then fills half of the largest buffer that WebGPU guarantees, and one solve takes about a second. */
export const MAX_GAUSS_NEWTON_PARAMETERS = 4000;
/** A Laplacian in 32 coordinates takes 34, and a plate in three about 20. */
export const MAX_CHANNELS = 96;
/** Points times coordinates, over all terms. */
const MAX_POINT_VALUES = 40_000_000;
const MAX_RESAMPLED_POINTS = 100_000;

const count = (n: number): string => n.toLocaleString('en');

function gaussNewtonRefusal(problem: Problem, settings: Settings): string | undefined {
  const parameters = parameterCount(generatorOf(problem, settings));
  if (isAdversarial(settings)) {
    return `Gauss–Newton minimises a sum of squares, and the adversarial losses of ${settings.method} are not one. Choose Adam or SOAP.`;
  }
  if (settings.method === 'dgm') {
    return 'Gauss–Newton would fit each small batch of dgm exactly and forget the one before. Choose Adam or SOAP.';
  }
  if (parameters <= MAX_GAUSS_NEWTON_PARAMETERS) return undefined;
  return (
    `A ${settings.depth}×${settings.width} network has ${count(parameters)} weights, and Gauss–Newton solves for at most ` +
    `${count(MAX_GAUSS_NEWTON_PARAMETERS)}. Choose a smaller network, or SOAP.`
  );
}

function labelRefusal(problem: Problem, { settings, data }: RunConfig): string | undefined {
  const { method, labelPoints } = settings;
  if (data)
    return data.values.length === problem.unknowns.length
      ? undefined
      : 'The labelled samples belong to another problem.';
  if (!problem.solver && problem.exact.includes(null)) {
    return `${method} needs labelled samples, and this problem has no "exact" solution to draw them from. Give it a CSV file of samples${problem.found.length > 0 ? '' : ', or choose pinn'}.`;
  }
  if (labelPoints?.length === 0) return `${method} needs at least one labelled sample.`;
  const inBox = (row: number[]): boolean =>
    row.length === problem.coordinates.length &&
    problem.coordinates.every(({ lower, upper }, axis) => row[axis] >= lower && row[axis] <= upper);
  const stray = labelPoints?.find((row) => !inBox(row));
  return stray && `The labelled sample at (${stray.join(', ')}) is not a point of the domain.`;
}

/** Whether a run is shown values of unknown number `index`. */
export const isLabelled = ({ settings, data }: RunConfig, index: number): boolean =>
  usesLabels(settings) && (data?.values[index]?.some(Number.isFinite) ?? true);

function problemRefusal(problem: Problem, config: RunConfig): string | undefined {
  const residuals = problem.terms.flatMap((term) => term.residuals);
  const [used, variables] = [derivativesIn(problem, residuals), variablesOf(residuals)];
  const idle = [
    ...problem.unknowns.filter(
      (_, k) => !used.some(({ index }) => index === k) && !(config.data && isLabelled(config, k)),
    ),
    ...problem.found.filter((_, k) => !variables.includes(found(k))).map(({ name }) => name),
  ];
  if (idle.length > 0) return `Nothing determines ${idle[0]}: it appears in no equation and no condition.`;
  const sets = [...problem.terms, { name: 'output', residuals: problem.outputs.map(({ expr }) => expr) }];
  for (const { name, residuals } of sets) {
    const channels = channelsFor(problem, residuals).length;
    if (channels > MAX_CHANNELS)
      return `"${name}" needs ${channels} derivative channels, and the limit is ${MAX_CHANNELS}. Add unknowns that stand for some derivatives.`;
  }
  return undefinedStretch(problem);
}

function refusal(problem: Problem, config: RunConfig): string | undefined {
  const { settings } = config;
  const terms = problem.terms.length;
  const overlong = (['lambda', 'e', 'q'] as const).find((name) => settings[name].length > terms);
  if (overlong)
    return `${SETTINGS[overlong].label} has ${settings[overlong].length} values, and the problem has ${terms} terms.`;
  const points = settings.method === 'dgm' ? 0 : settings.points + (terms - 1) * settings.conditionPoints;
  const most = Math.floor(MAX_POINT_VALUES / problem.coordinates.length);
  if (points > most)
    return `The terms have ${count(points)} points in all, and with these coordinates the limit is ${count(most)}.`;
  if (settings.resampleEvery > 0 && settings.method !== 'dgm' && settings.points > MAX_RESAMPLED_POINTS) {
    return `Resampling works with at most ${count(MAX_RESAMPLED_POINTS)} points.`;
  }
  return (
    problemRefusal(problem, config) ??
    (settings.optimizer === 'gauss-newton' ? gaussNewtonRefusal(problem, settings) : undefined) ??
    (usesLabels(settings) ? labelRefusal(problem, config) : undefined)
  );
}

export function checkRun(problem: Problem, config: RunConfig): void {
  const reason = refusal(problem, config);
  if (reason) throw new InputError(reason);
}

export const checkConfig = (config: RunConfig): void =>
  checkRun(parseProblem(config.problem, config.settings.constants), config);
