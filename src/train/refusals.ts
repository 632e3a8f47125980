/** Runs that make no sense or are too large, refused before any work is done. */
import { parameterCount } from '../engine/network';
import { variablesOf } from '../expr/traverse';
import { undefinedStretch } from '../problem/checks/finite';
import { derivativesIn } from '../problem/derivatives';
import { parseProblem } from '../problem/parse';
import { InputError, found, type Problem } from '../problem/problem';
import { channelsFor } from './channels';
import { costOf, MAX_COST } from './cost';
import { METHODS } from './methods';
import { modelOf } from './model';
import { OPTIMIZERS } from './optimizers/table';
import { hasFixedPoints, SETTINGS, type Settings, usesLabels, usesRad } from './settings';
import type { RunConfig } from './state';

/** A Laplacian in 32 coordinates takes 34, and a plate in three about 20. */
export const MAX_CHANNELS = 96;
/** Points times coordinates, over all terms. */
const MAX_POINT_VALUES = 40_000_000;
const MAX_RESAMPLED_POINTS = 100_000;

const count = (n: number): string => n.toLocaleString('en');

function optimizerRefusal(problem: Problem, settings: Settings): string | undefined {
  const { label, needsLeastSquares, maxWeights } = OPTIMIZERS[settings.optimizer];
  const { notLeastSquares } = METHODS[settings.method];
  if (needsLeastSquares && notLeastSquares) return `${label} ${notLeastSquares}. Choose Adam or SOAP.`;
  const weights = parameterCount(modelOf(problem, settings).network);
  if (weights <= maxWeights) return undefined;
  return (
    `A ${settings.depth}×${settings.width} network has ${count(weights)} weights, and ${label} solves for at most ` +
    `${count(maxWeights)}. Choose a smaller network, or SOAP.`
  );
}

function costRefusal(problem: Problem, config: RunConfig): string | undefined {
  const { work, floats } = costOf(problem, config);
  const advice = 'Choose fewer points or a smaller network.';
  if (work > MAX_COST.work)
    return `An iteration would take about ${work.toExponential(1)} multiply-adds, and the limit is ${MAX_COST.work.toExponential()}. ${advice}`;
  if (floats > MAX_COST.floats)
    return `The run would take about ${(floats / 2 ** 28).toFixed(1)} GiB of memory, and the limit is ${MAX_COST.floats / 2 ** 28} GiB. ${advice}`;
  return undefined;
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
  const points = hasFixedPoints(settings) ? settings.points + (terms - 1) * settings.conditionPoints : 0;
  const most = Math.floor(MAX_POINT_VALUES / problem.coordinates.length);
  if (points > most)
    return `The terms have ${count(points)} points in all, and with these coordinates the limit is ${count(most)}.`;
  if (usesRad(settings) && settings.points > MAX_RESAMPLED_POINTS) {
    return `Resampling works with at most ${count(MAX_RESAMPLED_POINTS)} points.`;
  }
  return (
    problemRefusal(problem, config) ??
    optimizerRefusal(problem, settings) ??
    costRefusal(problem, config) ??
    (usesLabels(settings) ? labelRefusal(problem, config) : undefined)
  );
}

export function checkRun(problem: Problem, config: RunConfig): void {
  const reason = refusal(problem, config);
  if (reason) throw new InputError(reason);
}

export const checkConfig = (config: RunConfig): void =>
  checkRun(parseProblem(config.problem, config.settings.constants), config);
