/** What a run comes to. Scripts depend on the names of the fields. */
import type { Engine, EngineName } from '../engine/contract';
import type { Method } from './methods';
import { maxResidual, physicsLoss, Scorer } from './metrics';
import type { Optimizer } from './optimizers/table';
import type { Setup } from './setup';
import type { Stop } from './state';
import type { Trainer } from './trainer';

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
  maxResidual: number;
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
    loss: await physicsLoss(engine, { ...setup, config: trainer.config }, snapshot),
    nrmse: score?.nrmse ?? null,
    nrmseByField: score?.nrmseByField ?? {},
    maxError: score?.maxError ?? null,
    maxResidual: await maxResidual(engine, setup, snapshot.weights),
    stop: trainer.stop?.reason ?? 'interrupted',
    found: Object.fromEntries(setup.problem.found.map(({ name }, index) => [name, snapshot.weights.found[index]])),
  };
}
