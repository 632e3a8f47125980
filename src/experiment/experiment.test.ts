import { expect, test } from 'vitest';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { checkExperiment, nearestPreset, openingExperiment } from './experiment';

test('a run is told the preset that it is nearest to', () => {
  const [config] = openingExperiment(BUILTIN_PROBLEMS.heat, 'paper').configs;
  expect(nearestPreset({ ...config, settings: { ...config.settings, width: 7, lambda: [1, 3] } })).toBe('paper');
});

test('an experiment has one to six runs, of one problem', () => {
  const [heat, poisson] = [BUILTIN_PROBLEMS.heat, BUILTIN_PROBLEMS.poisson].map(
    (text) => openingExperiment(text).configs[0],
  );
  expect(() => checkExperiment({ configs: Array(7).fill(heat) })).toThrow(/1 to 6 runs/);
  expect(() => checkExperiment({ configs: [heat, poisson] })).toThrow(/same problem/);
});

test("a user's own problem has a preset other than the paper's", () => {
  const own = openingExperiment('domain x in [0, 1]\nunknown u\nequation u_xx = 1\non boundary: u = 0');
  expect(nearestPreset(own.configs[0])).toBe(own.preset);
});
