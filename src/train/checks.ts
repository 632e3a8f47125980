/** What may make a run's answer wrong although it trains. `refusals.ts` has what keeps it from training at all. */
import { floatingUnknowns, missingConditions } from '../problem/checks/conditions';
import { singularPoint } from '../problem/checks/finite';
import { parseProblem } from '../problem/parse';
import { isLabelled } from './refusals';
import { usesLabels } from './settings';
import type { RunConfig } from './state';

export function warningsOf(config: RunConfig): string[] {
  const { settings } = config;
  const problem = parseProblem(config.problem, settings.constants);
  const { unknowns, found, terms } = problem;
  const missing = missingConditions(problem);
  const floating = missing.length > 0 ? [] : floatingUnknowns(problem).filter((k) => !isLabelled(config, k));
  const equations = terms[0].residuals.length;
  return [
    ...problem.warnings,
    singularPoint(problem),
    ...missing,
    ...floating.map(
      (k) =>
        `Only derivatives of ${unknowns[k]} appear, so it is determined only up to a constant. Give its value in a condition.`,
    ),
    equations < unknowns.length &&
      !unknowns.some((_, k) => isLabelled(config, k)) &&
      `There are ${unknowns.length} unknowns and only ${equations} equation${equations > 1 ? 's' : ''}, which cannot determine them all.`,
    found.length > 0 &&
      !usesLabels(settings) &&
      `${settings.method} uses no labelled samples, so nothing but a spare condition can determine ${found.map(({ name }) => name).join(', ')}. Choose pinn+data.`,
  ].filter((warning) => typeof warning === 'string');
}
