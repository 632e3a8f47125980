import { expect, test } from 'vitest';
import { NAMED_PROBLEMS } from '../problem/builtin';
import { DEFAULTS, type SettingName, type Settings } from '../train/settings';
import { effectiveTerms, hasEffect } from './effect';

const run = (own: Partial<Settings>, problem = NAMED_PROBLEMS.burgers) => ({
  problem,
  settings: { ...DEFAULTS, ...own },
});
const data = {
  points: { count: 1, coordinates: [Float64Array.of(0), Float64Array.of(0)] },
  values: [Float64Array.of(0)],
};
const labelled = run({ method: 'pinn+data' });
const unconditioned = 'domain x in [0, 1]\nunknown u\nequation u = x';

test.each<[SettingName, string, Parameters<typeof hasEffect>[1]]>([
  ['labels', 'the samples are placed', run({ method: 'pinn+data', labelPoints: [[0, 0]] })],
  ['labels', 'the samples come from a file', { ...labelled, data }],
  ['labelPoints', 'the samples come from a file', { ...labelled, data }],
  ['decaySteps', 'nothing decays', run({ decay: 1 })],
  ['conditionPoints', 'each condition is one point', run({}, NAMED_PROBLEMS.logistic)],
  ['weightedTerms', 'there is one term', run({ method: 'pinn+pw' }, unconditioned)],
  ['e', 'no term is weighted', run({ method: 'pinn+pw', weightedTerms: 'conditions' }, unconditioned)],
])('%s has no effect when %s', (name, _, idle) => {
  expect(hasEffect(name, idle)).toBe(false);
  expect(hasEffect(name, run({ method: 'ga-pinn+pw', decay: 10 }))).toBe(true);
});

test('e counts for the weighted terms, and λ for all', () => {
  const conditions = run({ method: 'pinn+pw', weightedTerms: 'conditions' });
  expect(effectiveTerms('e', conditions)).toEqual([1, 2, 3]);
  expect(effectiveTerms('lambda', conditions)).toEqual([0, 1, 2, 3]);
});
