import { describe, expect, test } from 'vitest';
import { setupOf, train } from '../../test/runs';
import { createCpuEngine } from '../engine/cpu/engine';
import { NAMED_PROBLEMS } from '../problem/builtin';
import { withLet } from '../problem/language/statements';
import { InputError } from '../problem/problem';
import { defaultPreset, presetSettings } from '../experiment/presets';
import { warningsOf } from './checks';
import { checkConfig } from './refusals';
import { prepare } from './setup';

const configOf = (lines, settings = {}) => {
  const problem = lines.replaceAll('; ', '\n');
  return { problem, settings: { ...presetSettings(problem, defaultPreset(problem)), ...settings }, changes: [] };
};
const LINE = 'domain x in [-1, 1]; unknown u';
const STRIP = 'domain t in [0, 1], x in [0, 1]; unknown u';
const SQUARE = 'domain x, y in [0, 1]; unknown u';

test.each(Object.keys(NAMED_PROBLEMS).filter((name) => name !== 'heat'))('%s has nothing to warn of', (name) => {
  const config = configOf(NAMED_PROBLEMS[name]);
  expect(warningsOf(config)).toEqual([]);
  expect(prepare(config).solution === null).toBe(name === 'cooled-slab');
});

test.each([
  `${LINE}; equation u_xx = u; at x = -1: u = 1, u_x = 0`,
  'domain t in [0, 1]; unknown u; equation u_tt = -u; at t = 0: u = 0; at t = 1: u = 1',
  'domain x in [0, 1]; unknown u, v; equation u_x = v; equation v_x = -u; on boundary: u = x',
  'domain r in [0, 1]; unknown u; equation u_rr + u_r/r = 1; at r = 0: u_r = 0; at r = 1: u = 0',
  `${STRIP}; equation u_t + u_x = 0; at t = 0: u = x; at x = 0: u = -t`,
  `${SQUARE}; keep rim = disc(0.5, 0.5, 0.5); equation lap(u) = 1; on rim: u = 0`,
])('a sound problem gets no warning: %s', (text) => {
  checkConfig(configOf(text));
  expect(warningsOf(configOf(text))).toEqual([]);
});

test.each([
  [NAMED_PROBLEMS.heat, 'no boundary condition at x = 0, at x = 1, at y = 0, at y = 1'],
  [
    `${STRIP}; equation u_tt = u_xx; at t = 0: u = x; on boundary: u = x`,
    /initial velocity is missing.*at t = 0: u_t = 0/,
  ],
  [`${STRIP}; equation u_t = u_xx; on boundary: u = x`, /initial condition is missing.*at t = 0: u = 0/],
  [`${STRIP}; equation u_t = u_xx; at t = 0: u = x; at x = 0: u = 0`, 'no boundary condition at x = 1,'],
  [`${LINE}; equation u_xxxx = 1; on boundary: u = 0`, 'need 4 and have 2'],
  [`${SQUARE}; remove hole = disc(0.5, 0.5, 0.2); equation lap(u) = 0; periodic x, y`, 'no boundary condition on hole'],
  [`${SQUARE}; equation lap(u) = 0; on boundary: dn(u) = 0`, 'only up to a constant'],
  [`${LINE}, v; equation u + v = x`, '2 unknowns and only 1 equation,'],
  [`${LINE}; equation u = 1/(x - 0.3)`, 'not finite at x = 0.3'],
  [`${LINE}; find k = 1; equation u = k`, 'pinn uses no labelled samples', { method: 'pinn' }],
])('warns (%#)', (text, warning, settings = {}) => {
  checkConfig(configOf(text, settings));
  expect(warningsOf(configOf(text, settings))).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [`${LINE}, v; equation u = x`, 'Nothing determines v'],
  [`${LINE}; find k = 1; equation u = x; exact u = x`, 'Nothing determines k'],
  [`${LINE}; equation u_x = sqrt(x)`, /The equation is not finite at x = -0\.\d+/],
  [`${LINE}; equation u_x = 1; on boundary: u = 1/(x - 1)`, 'The condition "on boundary" is not finite at x = 1'],
  [`${LINE}; equation u = exp(200*x)`, 'float32, which ends at 3e+38'],
  [`${LINE}; find k = 1; equation u = k`, /needs labelled samples.*CSV file of samples\.$/],
  [
    'domain x1..x10 in [0, 1]; unknown u; equation lap(lap(u)) = 0',
    /needs \d+ derivative channels, and the limit is 96/,
  ],
])('refuses (%#)', (text, cause) => {
  expect(() => checkConfig(configOf(text))).toThrow(InputError);
  expect(() => checkConfig(configOf(text))).toThrow(cause);
});

test('a constant is rewritten in its place', () =>
  expect(withLet('let a = 1/2, b = (3) # why\r\nlet c = 4', 'b', -1e-7)).toBe(
    'let a = 1/2, b = -1e-7 # why\nlet c = 4',
  ));

describe('a constant is found far from its guess', () => {
  test.each([
    [2e-7, 'domain t in [0, 1e7]; unknown c; find k = 1; equation c_t = -k*c; at t = 0: c = 5; exact c = 5*exp(-k*t)'],
    [
      1e6,
      'domain x in [0, 1]; unknown u; find k = 1; equation u_xx = -k*sin(pi*x); on boundary: u = 0; exact u = k*sin(pi*x)/pi^2',
    ],
    [
      -2e4,
      'domain x in [0, 2]; unknown w; find k = 1; equation k*w_xx = 500; on boundary: w = 0; exact w = 250*x*(x - 2)/k',
    ],
  ])('%d', async (truth, text) => {
    const settings = { method: 'pinn+data', optimizer: 'gauss-newton', activation: 'sin' };
    const { weights } = await train(
      createCpuEngine(),
      setupOf(`${text}; exact k = ${truth}`.replaceAll('; ', '\n'), settings),
      150,
    );
    expect(weights.found[0] / truth).toBeCloseTo(1, 2);
  });
});
