/** A plan is an experiment as the page holds it: whole recipes, which can carry an imported run's own data. */
import { parameterCount } from '../../engine/network';
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { type Experiment, experimentOf, recipesOf, runLabels } from '../../study/experiment';
import { writeLink } from '../../study/link';
import type { Preset } from '../../study/presets';
import { channelsFor } from '../../train/channels';
import { discriminatorOf, generatorOf } from '../../train/networks';
import { checkRecipe } from '../../train/refusals';
import { isAdversarial, type Settings } from '../../train/settings';
import type { Recipe } from '../../train/state';
import type { EngineChoice } from '../../worker/protocol';

export interface Plan {
  recipes: Recipe[];
  preset: Preset;
  engine: EngineChoice;
}

export const planOf = (experiment: Experiment): Plan => ({
  recipes: recipesOf(experiment),
  preset: experiment.preset,
  engine: experiment.engine,
});

export const linkOf = ({ recipes, engine, preset }: Plan): string =>
  writeLink({ ...experimentOf(recipes, engine), preset });

export const labelsOf = ({ recipes, engine }: Plan): string[] => runLabels(experimentOf(recipes, engine));

export const problemOf = ({ recipes: [first] }: Plan): Problem => parseProblem(first.problem, first.settings.constants);

/** Throws an InputError if any run would be refused. */
export function checkPlan(plan: Plan): void {
  problemOf(plan);
  plan.recipes.forEach((recipe) => checkRecipe(recipe));
}

export const withSettings = (plan: Plan, settingsOf: (settings: Settings, run: number) => Settings): Plan => ({
  ...plan,
  recipes: plan.recipes.map((recipe, run) => ({ ...recipe, settings: settingsOf(recipe.settings, run) })),
});

/** Roughly the multiply-adds of one iteration's forward pass. */
function costOf(problem: Problem, settings: Settings): number {
  const pointsOf = (term: number): number =>
    settings.method === 'dgm' ? settings.batch : term === 0 ? settings.points : settings.conditionPoints;
  const weights = parameterCount(generatorOf(problem, settings));
  const passes = problem.terms.reduce(
    (sum, { residuals }, term) => sum + pointsOf(term) * channelsFor(problem, residuals).length,
    0,
  );
  const judging = isAdversarial(settings) ? settings.labels * parameterCount(discriminatorOf(problem, settings)) : 0;
  return passes * weights * (settings.optimizer === 'gauss-newton' ? 1 + weights / 100 : 1) + 3 * judging;
}

/** Whether an iteration would take a processor about half a second or more. Such work never starts unasked. */
export function isHeavy(plan: Plan): boolean {
  const problem = problemOf(plan);
  return plan.recipes.reduce((sum, { settings }) => sum + costOf(problem, settings), 0) > 4.5e9;
}
