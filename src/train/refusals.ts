/** Runs that make no sense or are too large, refused before any work is done. */
import { parameterCount } from '../engine/network';
import { parseProblem } from '../problem/parse';
import { InputError, type Problem } from '../problem/problem';
import { generatorOf } from './networks';
import { isAdversarial, SETTINGS, type Settings, usesLabels } from './settings';
import type { Recipe } from './state';

/** JᵀJ then fills half of the largest buffer that WebGPU guarantees, and one solve takes about a second. */
export const MAX_GAUSS_NEWTON_PARAMETERS = 4000;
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

function labelRefusal(problem: Problem, { settings, data }: Recipe): string | undefined {
  const { method, labelPoints } = settings;
  if (data)
    return data.values.length === problem.unknowns.length
      ? undefined
      : 'The labelled samples belong to another problem.';
  if (!problem.solver && problem.exact.includes(null)) {
    return `${method} needs labelled samples, and this problem has no reference to draw them from. Give it data, or choose pinn.`;
  }
  if (labelPoints?.length === 0) return `${method} needs at least one labelled sample.`;
  const inBox = (row: number[]): boolean =>
    row.length === problem.coordinates.length &&
    problem.coordinates.every(({ lower, upper }, axis) => row[axis] >= lower && row[axis] <= upper);
  const stray = labelPoints?.find((row) => !inBox(row));
  return stray && `The labelled sample at (${stray.join(', ')}) is not a point of the domain.`;
}

function refusal(problem: Problem, recipe: Recipe): string | undefined {
  const { settings } = recipe;
  const terms = problem.terms.length;
  const overlong = (['lambda', 'e', 'q'] as const).find((name) => settings[name].length > terms);
  if (overlong)
    return `${SETTINGS[overlong].label} has ${settings[overlong].length} values, and the problem has ${terms} terms.`;
  if (settings.resampleEvery > 0 && settings.method !== 'dgm' && settings.points > MAX_RESAMPLED_POINTS) {
    return `Resampling works with at most ${count(MAX_RESAMPLED_POINTS)} points.`;
  }
  return (
    (settings.optimizer === 'gauss-newton' ? gaussNewtonRefusal(problem, settings) : undefined) ??
    (usesLabels(settings) ? labelRefusal(problem, recipe) : undefined)
  );
}

export function checkRun(problem: Problem, recipe: Recipe): void {
  const reason = refusal(problem, recipe);
  if (reason) throw new InputError(reason);
}

export const checkRecipe = (recipe: Recipe): void =>
  checkRun(parseProblem(recipe.problem, recipe.settings.constants), recipe);
