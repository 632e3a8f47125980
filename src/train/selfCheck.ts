/** Holds an engine against another on a loss and gradient that span many workgroups, before it is trusted. */
import type { Engine } from '../engine/contract';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { DEFAULTS, type Settings } from './settings';
import { prepare } from './setup';
import { Trainer } from './trainer';

const TOLERANCE = 1e-3;

/** One step of SGD at rate 1 moves the weights by exactly the gradient. */
const SETTINGS: Settings = {
  ...DEFAULTS,
  optimizer: 'sgd',
  rate: 1,
  depth: 3,
  width: 18,
  points: 333,
  conditionPoints: 37,
};

async function lossAndGradient(engine: Engine): Promise<{ loss: number; gradient: Float32Array }> {
  const setup = prepare({ problem: BUILTIN_PROBLEMS.burgers, settings: SETTINGS, changes: [] });
  const trainer = await Trainer.create(engine, setup);
  try {
    const [loss] = (await trainer.advance(1)).series.loss;
    const { generator } = (await trainer.snapshot()).weights;
    return { loss, gradient: setup.weights.generator.map((before, i) => before - generator[i]) };
  } finally {
    trainer.dispose();
  }
}

/** Throws, saying what differs, unless the two engines agree. */
export async function checkAgainst(engine: Engine, trusted: Engine): Promise<void> {
  const [actual, expected] = [await lossAndGradient(engine), await lossAndGradient(trusted)];
  const misses = {
    loss: Math.abs(actual.loss / expected.loss - 1),
    gradient: Math.hypot(...actual.gradient.map((g, i) => g - expected.gradient[i])) / Math.hypot(...expected.gradient),
  };
  for (const [name, miss] of Object.entries(misses)) {
    if (!(miss <= TOLERANCE))
      throw new Error(`its ${name} differs from the CPU engine's by ${(100 * miss).toPrecision(2)}%`);
  }
}
