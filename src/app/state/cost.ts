import { parameterCount } from '../../engine/network';
import { type Experiment, problemOf } from '../../experiment/experiment';
import type { Problem } from '../../problem/problem';
import { channelsFor } from '../../train/channels';
import { discriminatorOf, generatorOf } from '../../train/networks';
import { isAdversarial, type Settings } from '../../train/settings';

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
export function isHeavy(experiment: Experiment): boolean {
  const problem = problemOf(experiment);
  return experiment.configs.reduce((sum, { settings }) => sum + costOf(problem, settings), 0) > 4.5e9;
}
