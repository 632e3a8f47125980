/** Jets and gradients beyond the paper's problems, and at sizes that need many chunks. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { differences, residualsOf, scaledResiduals } from '../../test/jets';
import { expectClose, expectRelative, gradientOf, setupOf, train } from '../../test/runs';
import { ENGINES } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { BUILTIN_PROBLEMS, GALLERY } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { pointsFromRows } from '../problem/points';
import { channelsFor } from './channels';
import { prepare } from './setup';

const cpu = createCpuEngine();
const problemWith = (equation, rest = '') =>
  `domain t in [0, 2], x in [-1, 3], y in [0, 1]\nunknown u, v\nlet k = 0.3\nequation ${equation}\nat t = 0: u = x, v = 1\n${rest}`;

async function expectTrueGradient(engine, setup) {
  const residuals = residualsOf(setup);
  const objective = (weights) => [scaledResiduals(setup, residuals(weights)).reduce((sum, r) => sum + r * r, 0)];
  expectRelative(await gradientOf(engine, setup), differences(objective, setup.weights.generator).flat());
}

describe('channels', () => {
  const channels = (text) => {
    const problem = parseProblem(text);
    return channelsFor(problem, problem.terms[0].residuals).length;
  };

  it('are only those that the equation needs', () => {
    expect(channels(BUILTIN_PROBLEMS.burgers)).toBe(3);
    expect(channels(BUILTIN_PROBLEMS['poisson-10d'])).toBe(12);
    expect(channels(problemWith('u_xxy = v'))).toBe(6);
  });

  it('are shared by derivatives only where they form a fixed sum', () => {
    expect(channels(problemWith('u_tt - 4*lap(u) = v'))).toBe(5);
    expect(channels(problemWith('u_t = k*lap(u)'))).toBe(4);
    expect(channels(problemWith('k*u_x + k^2*u_y = 0'))).toBe(3);
    expect(channels(problemWith('sin(x)*lap(u) + lap(v)^2 = 0'))).toBe(4);
    expect(channels(problemWith('u_xx + x*u_yy = v'))).toBe(5);
    expect(channels(problemWith('lap(u) + v_xx - v_yy = 0'))).toBe(5);
  });
});

it('gives the true gradient of random networks on random equations', () => {
  const derivative = fc
    .tuple(fc.constantFrom('u', 'v'), fc.string({ unit: fc.constantFrom('t', 'x', 'y'), maxLength: 4 }))
    .map(([name, axes]) => (axes ? `${name}_${axes}` : name));
  const term = fc.oneof(
    derivative,
    fc.tuple(derivative, derivative).map((pair) => pair.join('*')),
    derivative.map((d) => `sin(x + ${d})`),
    derivative.map((d) => `k*${d}`),
    fc.constantFrom('lap(u)', '3*lap(v)', 'u_tt', 'lap(u*v)'),
  );
  const settings = fc.record({
    seed: fc.nat(1000),
    depth: fc.integer({ min: 1, max: 3 }),
    width: fc.integer({ min: 1, max: 5 }),
    points: fc.integer({ min: 1, max: 20 }),
    conditionPoints: fc.integer({ min: 1, max: 5 }),
    architecture: fc.constantFrom('mlp', 'gated'),
    activation: fc.constantFrom('tanh', 'sin'),
    scaling: fc.boolean(),
  });
  return fc.assert(
    fc.asyncProperty(fc.array(term, { minLength: 1, maxLength: 3 }), settings, (terms, drawn) =>
      expectTrueGradient(cpu, setupOf(problemWith(`${terms.join(' + ')} = y`), drawn)),
    ),
    { numRuns: 60 },
  );
});

describe.each(ENGINES)('the %s engine', (name) => {
  it('differentiates a mixed third derivative and a normal derivative', async () => {
    const text = problemWith('u_xxy + u*v_t = 1', 'on boundary: dn(u) + v = 0');
    await expectTrueGradient(
      await testEngine(name),
      setupOf(text, { depth: 1, width: 3, points: 5, conditionPoints: 3 }),
    );
  });

  it('agrees on a constant to find, in a fourth-order equation around a hole', async () => {
    const text = `${GALLERY['l-shape-with-hole'].replace(/equation.*/, 'equation k*u_xxyy + lap(u) = 1').replace(/exact.*/, '')}find k = 0.01`;
    const data = {
      points: pointsFromRows(
        [
          [0.1, 0.1],
          [0.8, 0.2],
        ],
        2,
      ),
      values: [Float64Array.of(1, 2)],
    };
    const { config } = setupOf(text, { depth: 1, width: 3, points: 5, conditionPoints: 3 });
    const setup = prepare({ ...config, data, settings: { ...config.settings, method: 'pinn+data' } });
    const [actual, expected] = [await train(await testEngine(name), setup, 3), await train(cpu, setup, 3)];
    expect(expected.weights.found[0]).not.toBeCloseTo(0.01, 4);
    expectClose([actual.weights.found[0] / expected.weights.found[0]], [1]);
    expectClose(actual.weights.generator, expected.weights.generator);
  });

  it('agrees on thousands of points, in tiny chunks with a ragged last one', async () => {
    const setup = setupOf('burgers', {
      method: 'pinn+pw',
      depth: 4,
      width: 17,
      points: 3001,
      conditionPoints: 131,
      e: [0.05],
      q: [0.1],
    });
    const [actual, expected] = [
      await train(await testEngine(name, { tiny: true }), setup, 3),
      await train(cpu, setup, 3),
    ];
    for (const key of Object.keys(expected.log.series))
      expectClose(actual.log.series[key], expected.log.series[key], 1e-5, key);
    expectRelative(actual.checkpoint.buffers['G.m'], expected.checkpoint.buffers['G.m']);
    expectClose(actual.terms[0].logWeights, expected.terms[0].logWeights);
  });
});
