import { BUILTIN_PROBLEMS } from '../src/problem/builtin';
import { parseProblem } from '../src/problem/parse';
import { readAxis } from '../src/sweep/axis';
import { trial } from '../src/sweep/trial';
import { setupOf } from './runs';

/** A sweep of small runs on Burgers. */
export const sweepOf = (vary, { settings = {}, ...more } = {}) => ({
  problem: BUILTIN_PROBLEMS.burgers,
  preset: 'quick',
  base: { ...setupOf('burgers').config.settings, steps: 30, ...settings },
  given: {},
  axes: vary.map((text) => readAxis(text, parseProblem(BUILTIN_PROBLEMS.burgers))),
  seeds: 2,
  against: null,
  ...more,
});

/** The outcome of one run, and the checkpoints on the way. */
export async function runTrial(engine, config, options, checkpoints = []) {
  const steps = trial(engine, config, options);
  for (;;) {
    const { done, value } = await steps.next();
    if (done) return value;
    checkpoints.push(value);
  }
}
