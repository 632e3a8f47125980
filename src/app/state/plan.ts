/** A plan is an experiment as the page holds it: whole recipes, which can carry an imported run's own data. */
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { type Experiment, experimentOf, recipesOf, runLabels } from '../../study/experiment';
import { writeLink } from '../../study/link';
import type { Preset } from '../../study/presets';
import { checkRecipe } from '../../train/refusals';
import type { Settings } from '../../train/settings';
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

/** Roughly the multiply-adds of one derivative channel in one iteration. */
function costOf(settings: Settings): number {
  const points = settings.method === 'dgm' ? settings.batch : settings.points + settings.conditionPoints;
  const weights = settings.depth * settings.width ** 2;
  const discriminator = settings.labels * settings.discriminatorDepth * settings.discriminatorWidth ** 2;
  return points * weights * (settings.optimizer === 'gauss-newton' ? weights / 30 : 1) + discriminator;
}

/** Whether an iteration would take a processor about a second or more. Such work never starts unasked. */
export const isHeavy = ({ recipes }: Plan): boolean =>
  recipes.reduce((sum, { settings }) => sum + costOf(settings), 0) > 1.5e9;
