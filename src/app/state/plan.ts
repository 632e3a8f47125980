/** A plan is an experiment as the page holds it: whole configs, which can carry an imported run's own data. */
import { parameterCount } from '../../engine/network';
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { type Experiment, experimentOf, configsOf, runLabels } from '../../experiment/experiment';
import { writeLink } from '../../formats/link';
import type { Preset } from '../../experiment/presets';
import { channelsFor } from '../../train/channels';
import { discriminatorOf, generatorOf } from '../../train/networks';
import { checkConfig } from '../../train/refusals';
import { isAdversarial, type Settings } from '../../train/settings';
import type { RunConfig } from '../../train/state';
import type { EngineChoice } from '../../worker/protocol';

export interface Plan {
  configs: RunConfig[];
  preset: Preset;
  engine: EngineChoice;
}

export const planOf = (experiment: Experiment): Plan => ({
  configs: configsOf(experiment),
  preset: experiment.preset,
  engine: experiment.engine,
});

export const linkOf = ({ configs, engine, preset }: Plan): string =>
  writeLink({ ...experimentOf(configs, engine), preset });

export const labelsOf = ({ configs, engine }: Plan): string[] => runLabels(experimentOf(configs, engine));

export const problemOf = ({ configs: [first] }: Plan): Problem => parseProblem(first.problem, first.settings.constants);

/** Throws an InputError if any run would be refused. */
export function checkPlan(plan: Plan): void {
  problemOf(plan);
  plan.configs.forEach((config) => checkConfig(config));
}

export const withSettings = (plan: Plan, settingsOf: (settings: Settings, run: number) => Settings): Plan => ({
  ...plan,
  configs: plan.configs.map((config, run) => ({ ...config, settings: settingsOf(config.settings, run) })),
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
  return plan.configs.reduce((sum, { settings }) => sum + costOf(problem, settings), 0) > 4.5e9;
}
