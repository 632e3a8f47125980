import { expect, test } from 'vitest';
import { presetSettings, withGiven } from '../experiment/presets';
import { BUILTIN_PROBLEMS, GALLERY } from '../problem/builtin';
import { isHeavy } from './cost';
import { checkConfig } from './refusals';
import { DEFAULTS } from './settings';

const burgers = (settings) => ({
  problem: BUILTIN_PROBLEMS.burgers,
  settings: { ...DEFAULTS, ...settings },
  changes: [],
});

test.each([
  { depth: 16, width: 512, optimizer: 'soap', points: 8, conditionPoints: 1 },
  { depth: 3, width: 512, optimizer: 'soap', points: 8, conditionPoints: 1 },
  { depth: 4, width: 35, optimizer: 'gauss-newton', points: 8, conditionPoints: 1 },
  { method: 'ga-pinn', optimizer: 'soap', discriminatorDepth: 16, discriminatorWidth: 512, labels: 1 },
  { depth: 8, width: 100, points: 100_000 },
])('%o is heavy, and allowed', (settings) => {
  expect(isHeavy([burgers(settings)])).toBe(true);
  expect(() => checkConfig(burgers(settings))).not.toThrow();
});

test('memory alone makes runs heavy', () => {
  const large = burgers({ depth: 16, width: 512, points: 1, conditionPoints: 1 });
  expect([isHeavy([large]), isHeavy([large, large])]).toEqual([false, true]);
});

test.each(Object.entries({ ...BUILTIN_PROBLEMS, ...GALLERY }))('two runs of %s are not heavy', (_, problem) => {
  for (const preset of ['quick', 'accurate']) {
    const settings = withGiven(presetSettings(problem, preset), { method: 'pinn+pw' });
    expect(isHeavy(Array(2).fill({ problem, settings, changes: [] })), preset).toBe(false);
  }
});

test('legal maxima in combination are refused, with the limit', () => {
  expect(() => checkConfig(burgers({ depth: 16, width: 512, points: 1_000_000 }))).toThrow(
    /iteration would take about 3\.5e\+13 multiply-adds, and the limit is 1e\+13/,
  );
  const terms = Array.from({ length: 200 }, (_, k) => `sin(${k + 1}*x)*u`);
  const problem = `domain x in [0, 1]\nunknown u\nequation u_x = ${terms.join(' + ')}`;
  expect(() => checkConfig({ ...burgers({ points: 1_000_000 }), problem })).toThrow(
    /2\.3 GiB of memory, and the limit is 2 GiB/,
  );
});
