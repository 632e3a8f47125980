/** What a run comes to. Scripts depend on the names of the fields. */
import type { EngineName } from '../engine/contract';
import type { Run } from './run';
import type { Method } from './methods';
import type { Optimizer } from './optimizers/table';
import type { Stop } from './state';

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

export async function resultOf(run: Run): Promise<Result> {
  const { setup, evaluator, settings } = run;
  const { weights, terms } = await run.snapshot();
  const score = await evaluator.score(setup, weights);
  return {
    problem: setup.problem.title,
    method: settings.method,
    optimizer: settings.optimizer,
    engine: run.engine.name,
    seed: settings.seed,
    iterations: run.iteration,
    seconds: run.seconds,
    loss: await evaluator.loss(
      setup,
      weights,
      terms.map(({ points }) => points),
      settings.lambda,
    ),
    nrmse: score?.nrmse ?? null,
    nrmseByField: score?.nrmseByField ?? {},
    maxError: score?.maxError ?? null,
    maxResidual: await evaluator.maxResidual(setup, weights),
    stop: run.stop?.reason ?? 'interrupted',
    found: Object.fromEntries(setup.problem.found.map(({ name }, index) => [name, weights.found[index]])),
  };
}
