/** Estimates of the work and the memory that a run takes, from its sizes alone. */
import { sum } from 'd3-array';
import { layersOf, type Network, parameterCount } from '../engine/network';
import { fieldOf } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { knownParts } from '../expr/traverse';
import { parseProblem } from '../problem/parse';
import type { Problem } from '../problem/problem';
import { channelsFor } from './channels';
import { METHODS } from './methods';
import { discriminatorOf, modelOf } from './model';
import { type Cost, OPTIMIZERS } from './optimizers/table';
import { isAdversarial, type Settings, usesLabels } from './settings';
import type { RunConfig } from './state';

/** What a run may take: some eight minutes of one core for an iteration, and the 2 GiB that the CPU engine can hold. */
export const MAX_COST: Cost = { work: 1e13, floats: 2 ** 29 };
/** About half a second of one core for an iteration, or 256 MiB. */
const HEAVY: Cost = { work: 1.35e10, floats: 2 ** 26 };

/** The weights, those before the last step, the gradient, and the engine's packed copies with their index tables. */
const COPIES_OF_WEIGHTS = 10;

const total = (costs: Cost[]): Cost => ({
  work: sum(costs, ({ work }) => work),
  floats: sum(costs, ({ floats }) => floats),
});

const pointsOf = ({ method, batch, points, conditionPoints }: Settings, term: number): number =>
  METHODS[method].freshPoints ? batch : term === 0 ? points : conditionPoints;

/** The parts of `exprs` that reach the engine as a column, because they depend on the point alone. */
const columnCount = (exprs: Expr[]): number =>
  knownParts(exprs, (node) => !fieldOf(node)).filter(({ op }) => op !== 'number').length;

export function costOf(problem: Problem, { settings, data }: Pick<RunConfig, 'settings' | 'data'>): Cost {
  const { coordinates, unknowns, terms } = problem;
  const labels = usesLabels(settings) ? (data?.points.count ?? settings.labelPoints?.length ?? settings.labels) : 0;
  const sets = [
    ...terms.map(({ residuals }, term) => ({
      points: pointsOf(settings, term),
      channels: channelsFor(problem, residuals).length,
      components: residuals.length,
      columns: columnCount(residuals),
    })),
    { points: labels, channels: 1, components: unknowns.length, columns: 2 * unknowns.length },
  ];

  function training(network: Network, rows: number, residuals: number): Cost {
    const weights = parameterCount(network);
    // A multiply-add for each weight forward, and two backward.
    const gradient = 3 * rows * weights;
    const step = OPTIMIZERS[settings.optimizer].cost({ layers: layersOf(network), weights, residuals, gradient });
    return { work: gradient + step.work, floats: COPIES_OF_WEIGHTS * weights + step.floats };
  }

  return total([
    // A point's coordinates and columns, in float64 on the host and again on the engine, and its residual and weight.
    { work: 0, floats: sum(sets, ({ points, columns }) => points * (3 * (coordinates.length + columns) + 2)) },
    training(
      modelOf(problem, settings).network,
      sum(sets, ({ points, channels }) => points * channels),
      sum(sets, ({ points, components }) => points * components),
    ),
    ...(isAdversarial(settings) ? [training(discriminatorOf(problem, settings), 3 * labels, labels)] : []),
  ]);
}

/** Whether these runs together would tie up a machine. Such work never starts unasked. */
export function isHeavy(configs: RunConfig[]): boolean {
  const { work, floats } = total(
    configs.map((config) => costOf(parseProblem(config.problem, config.settings.constants), config)),
  );
  return work > HEAVY.work || floats > HEAVY.floats;
}
