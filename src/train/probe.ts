/** Evaluates a run's networks at points of the caller's choosing, apart from training. */
import type { YieldControl, Engine } from '../engine/contract';
import type { Network } from '../engine/network';
import { coordinate } from '../expr/fields';
import { type Points, unknown } from '../problem/problem';
import { discriminatorBatch, PROBABILITY } from './adversary';
import { assignments, Declarations } from './declarations';
import { PointColumns } from './pointColumns';
import { type Evaluation, DeviceModel, encodeFound } from './deviceModel';
import { discriminatorOf } from './model';
import type { Setup } from './setup';
import type { Weights } from './state';

export interface Probe {
  evaluate(weights: Weights): Promise<Float32Array[]>;
  /** To as many other points. */
  move(points: Points): void;
  dispose(): void;
}

async function probeOf(
  engine: Engine,
  setup: Setup,
  points: Points,
  evaluationOf: (model: DeviceModel) => Evaluation,
  { discriminator, yieldControl }: { discriminator?: Network; yieldControl?: YieldControl } = {},
): Promise<Probe> {
  const { problem } = setup;
  const declarations = new Declarations();
  const model = new DeviceModel(declarations, setup);
  const network = discriminator ?? model.network;
  if (discriminator) declarations.given(network.weights, setup.weights.discriminator ?? []);
  const { batch, values, columns } = evaluationOf(model);
  const assign = assignments(values.map((value, k) => [declarations.buffer(`result.${k}`, points.count), value]));
  const executable = await declarations.build(
    engine,
    {
      evaluate: [{ kind: 'pass', network, batches: [{ ...batch, assign }] }],
    },
    yieldControl,
  );
  columns.write(executable, points);
  return {
    async evaluate(weights) {
      executable.write(network.weights, (discriminator && weights.discriminator) ?? weights.generator);
      model.foundParameters.forEach(({ name }, k) =>
        executable.write(name, [encodeFound(problem, k, weights.found[k])]),
      );
      await executable.run(['evaluate']);
      return executable.read(Object.keys(assign));
    },
    move: (others) => columns.write(executable, others),
    dispose: () => executable.dispose(),
  };
}

/** The unknowns, then the outputs. */
export function fieldProbe(engine: Engine, setup: Setup, points: Points): Promise<Probe> {
  const { unknowns, outputs } = setup.problem;
  const fields = [...unknowns.map((_, k) => unknown(k)), ...outputs.map(({ expr }) => expr)];
  return probeOf(engine, setup, points, (model) => model.evaluate('fields', fields, points.count));
}

/** The components of a term's residual. */
export const residualProbe = (
  engine: Engine,
  setup: Setup,
  term: number,
  points: Points,
  yieldControl?: YieldControl,
): Promise<Probe> => probeOf(engine, setup, points, (model) => model.residuals(term, points.count), { yieldControl });

/** D's output. The points have the coordinates followed by the unknowns' values. */
export function discriminatorProbe(engine: Engine, setup: Setup, points: Points): Promise<Probe> {
  const { problem, config } = setup;
  function evaluationOf(model: DeviceModel): Evaluation {
    const columns = new PointColumns(model.declarations, problem, 'discriminator', points.count);
    const values = problem.unknowns.map((_, k) => columns.column(coordinate(problem.coordinates.length + k)));
    return {
      batch: discriminatorBatch(model, columns, values),
      values: [PROBABILITY],
      columns,
    };
  }
  return probeOf(engine, setup, points, evaluationOf, { discriminator: discriminatorOf(problem, config.settings) });
}
