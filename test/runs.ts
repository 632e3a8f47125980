import { expect } from 'vitest';
import { BUILTIN_PROBLEMS } from '../src/problem/builtin';
import { DEFAULTS } from '../src/train/settings';
import { prepare } from '../src/train/setup';
import { Trainer } from '../src/train/trainer';

const SMALL = {
  depth: 2,
  width: 7,
  points: 45,
  conditionPoints: 9,
  batch: 13,
  labels: 5,
  discriminatorWidth: 5,
  rate: 0.01,
};

/** A small run of a built-in problem or of a problem's text. */
export const setupOf = (problem, settings = {}, changes = []) =>
  prepare({ problem: BUILTIN_PROBLEMS[problem] ?? problem, settings: { ...DEFAULTS, ...SMALL, ...settings }, changes });

export async function train(engine, setup, iterations) {
  const trainer = await Trainer.create(engine, setup);
  const log = await trainer.advance(iterations);
  const result = { log, stop: trainer.stop, ...(await trainer.snapshot()), checkpoint: await trainer.checkpoint() };
  trainer.dispose();
  return result;
}

/** One step of SGD at rate 1 moves the weights by exactly the gradient. */
export async function gradientOf(engine, setup) {
  const settings = { ...setup.config.settings, optimizer: 'sgd', rate: 1 };
  const { weights } = await train(engine, { ...setup, config: { ...setup.config, settings } }, 1);
  return Array.from(setup.weights.generator, (before, i) => before - weights.generator[i]);
}

/** |a − b| / (1 + |a|) is within `tolerance` at every index. */
export function expectClose(actual, expected, tolerance = 1e-4, label = '') {
  expect(actual.length, label).toBe(expected.length);
  expect(expected.length, label).toBeGreaterThan(0);
  const worst = Array.from(expected).reduce(
    (most, a, i) => Math.max(most, Math.abs(a - actual[i]) / (1 + Math.abs(a))),
    0,
  );
  expect(worst, label).toBeLessThanOrEqual(tolerance);
}
