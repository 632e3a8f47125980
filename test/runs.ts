import { expect } from 'vitest';
import { BUILTIN_PROBLEMS } from '../src/problem/builtin';
import { trainingProgram } from '../src/train/program';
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

/** One step of Adam leaves a tenth of the gradient as its first moment. */
export async function gradientOf(engine, setup) {
  const settings = { ...setup.config.settings, optimizer: 'adam' };
  const { checkpoint } = await train(engine, { ...setup, config: { ...setup.config, settings } }, 1);
  return Array.from(checkpoint.buffers['G.m'], (m) => 10 * m);
}

/** JᵀJ and the gradient at the start, after `prime` has had its way with the executable. */
export async function linearised(engine, setup, prime = () => {}) {
  const { declarations, programs, terms, labelColumns } = trainingProgram(setup);
  const executable = await declarations.build(engine, { main: [...programs.physics, programs.linearise.at(-1)] });
  declarations.writeControls(executable, setup.config.settings);
  terms.forEach(({ columns }, term) => columns.write(executable, setup.points[term]));
  labelColumns?.write(executable, setup.labelled.points);
  prime(executable);
  await executable.run(['main']);
  return executable.read(['gaussNewton.gram', 'G.gradient']);
}

/** ‖actual − expected‖ / ‖expected‖ is within `tolerance`, however small the numbers are. */
export function expectRelative(actual, expected, tolerance = 1e-5, label = '') {
  expect(actual.length, label).toBe(expected.length);
  const miss = Math.hypot(...Array.from(expected, (value, i) => value - actual[i]));
  expect(expected.length, label).toBeGreaterThan(0);
  expect(miss, label).toBeLessThanOrEqual(tolerance * Math.hypot(...expected));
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
