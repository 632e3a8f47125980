/** What `run` reports. Scripts depend on the names of the fields. */
import type { Engine, EngineName } from '../engine/contract';
import { physicsLoss, Scorer } from '../train/metrics';
import type { Method, Optimizer } from '../train/settings';
import type { Setup } from '../train/setup';
import type { Stop } from '../train/state';
import type { Trainer } from '../train/trainer';

export interface Result {
  problem: string;
  method: Method;
  optimizer: Optimizer;
  engine: EngineName;
  seed: number;
  iterations: number;
  seconds: number;
  loss: number;
  nrmse: number | null;
  nrmseByField: Record<string, number>;
  maxError: number | null;
  stop: Stop['reason'] | 'interrupted';
  found: Record<string, number>;
}

export async function resultOf(engine: Engine, setup: Setup, trainer: Trainer): Promise<Result> {
  const snapshot = await trainer.snapshot();
  const scorer = await Scorer.create(engine, setup);
  const score = await scorer?.score(snapshot.weights);
  scorer?.dispose();
  const { method, optimizer, seed } = trainer.settings;
  return {
    problem: setup.problem.title,
    method,
    optimizer,
    engine: engine.name,
    seed,
    iterations: trainer.iteration,
    seconds: trainer.seconds,
    loss: await physicsLoss(engine, { ...setup, recipe: trainer.recipe }, snapshot),
    nrmse: score?.nrmse ?? null,
    nrmseByField: score?.nrmseByField ?? {},
    maxError: score?.maxError ?? null,
    stop: trainer.stop?.reason ?? 'interrupted',
    found: Object.fromEntries(setup.problem.learnt.map(({ name }, index) => [name, snapshot.weights.found[index]])),
  };
}

/** The result for people. */
export function summaryOf(result: Result): string {
  const figure = (value: number | null): string => value?.toExponential(3) ?? 'no reference';
  const fields = Object.entries(result.nrmseByField);
  const rows = [
    ['problem', result.problem],
    ['method', `${result.method} with ${result.optimizer} on ${result.engine}, seed ${result.seed}`],
    ['iterations', `${result.iterations} in ${result.seconds.toFixed(2)} s`],
    ['stop', result.stop],
    ['loss', figure(result.loss)],
    ['NRMSE', figure(result.nrmse)],
    ...(fields.length > 1 ? fields.map(([name, value]) => [`  of ${name}`, figure(value)]) : []),
    ...(result.maxError === null ? [] : [['max error', figure(result.maxError)]]),
    ...Object.entries(result.found).map(([name, value]) => [`found ${name}`, value.toPrecision(7)]),
  ];
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join('\n');
}
