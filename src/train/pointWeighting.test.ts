import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectClose, setupOf, train } from '../../test/runs';
import { ENGINES } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { add } from '../expr/graph';
import { randomStream } from '../problem/random';
import { Declarations, map } from './declarations';
import { pointWeighting } from './pointWeighting';
import { DEFAULTS } from './settings';

const cpu = createCpuEngine();
const E = 1;

/** The update alone, on squared residuals that come a row at a time from a table. */
async function rig(engine, count, rows) {
  const declarations = new Declarations();
  const s = declarations.buffer('s', count);
  const row = declarations.buffer('row');
  declarations.buffer('table', rows * count);
  const { measure, update, state } = pointWeighting(declarations, 0, count, s);
  const fetch = { kind: 'fetch', table: 'table', row: 'row', buffers: ['s'] };
  const executable = await declarations.build(engine, {
    main: [fetch, ...measure, ...update, map(1, [row, add(row, 1)])],
  });
  return async (table, q, start?) => {
    declarations.writeControls(executable, { ...DEFAULTS, e: [E], q: [q] });
    if (start) executable.write(state, start);
    executable.write('table', table.flat());
    executable.write('row', [0]);
    await executable.run(['main'], table.length);
    const [logWeights, [rho]] = await executable.read([state, 'rho.0']);
    return { logWeights, rho };
  };
}

/** The four lines of the paper, in float64. */
function update(omega, s, q) {
  const beta = s.map((value) => (value <= E ? 1 : -1));
  if (beta.every((value) => value === beta[0])) return omega;
  const rho = omega.reduce((sum, weight, n) => sum + (beta[n] < 0 ? weight : 0), 0);
  const alpha = q * Math.log((1 - rho) / rho);
  const moved = omega.map((weight, n) => weight * Math.exp(-alpha * beta[n]));
  const total = moved.reduce((a, b) => a + b);
  return moved.map((weight) => weight / total);
}

const logit = (rho) => Math.log(rho / (1 - rho));

describe('the laws of point weighting', async () => {
  const count = 21;
  const apply = await rig(cpu, count, 2);
  const mixed = fc
    .array(fc.constantFrom(0.5, E, 2), { minLength: count - 2, maxLength: count - 2 })
    .map((s) => [0.5, 2, ...s]);
  const start = fc
    .array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: count, maxLength: count })
    .map((w) => {
      const mean = w.reduce((a, b) => a + b) / count;
      return w.map((weight) => Math.log(weight / mean));
    });
  const strength = fc.double({ min: 0, max: 0.5, noNaN: true });

  it('keeps the sum at 1, and multiplies logit ρ by 1 − 2q while the classes hold', () =>
    fc.assert(
      fc.asyncProperty(mixed, start, strength, async (s, logWeights, q) => {
        const first = await apply([s], q, logWeights);
        expect(first.logWeights.reduce((sum, value) => sum + Math.exp(value) / count, 0)).toBeCloseTo(1, 5);
        expect(logit((await apply([s], q)).rho)).toBeCloseTo((1 - 2 * q) * logit(first.rho), 3);
      }),
    ));

  it('is AdaBoost at q = 0.5: one update balances the classes', () =>
    fc.assert(
      fc.asyncProperty(mixed, start, async (s, logWeights) => {
        expect((await apply([s, s], 0.5, logWeights)).rho).toBeCloseTo(0.5, 5);
      }),
    ));

  it('moves weight to EL points while ρ > 0.5, and to HL points after', () =>
    fc.assert(
      fc.asyncProperty(mixed, start, async (s, logWeights) => {
        const after = await apply([s], 0.1, logWeights);
        fc.pre(Math.abs(after.rho - 0.5) > 0.01);
        expect(after.logWeights[0] > logWeights[0]).toBe(after.rho > 0.5);
        expect(after.logWeights[1] > logWeights[1]).toBe(after.rho < 0.5);
      }),
    ));

  it('is plain training at q = 0', async () => {
    const [plain, weighted] = [{ method: 'pinn' }, { method: 'pinn+pw', q: [0], e: [0.05] }].map((each) =>
      setupOf('burgers', each),
    );
    expectClose(
      (await train(cpu, weighted, 30)).weights.generator,
      (await train(cpu, plain, 30)).weights.generator,
      1e-5,
    );
  });
});

describe.each(ENGINES)('point weights on the %s engine', (name) => {
  const count = 37;

  it('stay exactly as they are while every point is in one class', async () => {
    const apply = await rig(await testEngine(name), count, 5);
    const start = Float32Array.from({ length: count }, (_, n) => Math.sin(n));
    for (const s of [0.5, 2]) {
      const { logWeights, rho } = await apply(Array(5).fill(Array(count).fill(s)), 0.3, start);
      expect(logWeights).toEqual(start);
      expect(rho).toBeCloseTo(s > E ? 1 : 0, 6);
    }
  });

  // On SwiftShader the full count takes many minutes in WGSL, and hours in TensorFlow.js.
  const updates = { cpu: 100_000, webgpu: process.env.THOROUGH ? 100_000 : 5000, tfjs: 60 }[name];

  it(`follow float64 through ${updates} updates of mixed, changing classes`, async () => {
    const rows = Math.min(updates, 5000);
    const apply = await rig(await testEngine(name), count, rows);
    const { uniform } = randomStream(0, 'classes');
    const q = 1e-3;
    let omega = Array(count).fill(1 / count);
    let result;
    for (let done = 0; done < updates; done += rows) {
      // Each point has its own difficulty, and the share of HL points drifts through both stages.
      const table = Array.from({ length: rows }, (_, row) =>
        omega.map((_, n) => (uniform() < 0.5 + 0.3 * Math.sin((done + row) / 900) + 0.2 * Math.cos(n) ? 2 : 0.5)),
      );
      omega = table.reduce((weights, s) => update(weights, s, q), omega);
      result = await apply(table, q);
    }
    const expected = omega.map((weight) => Math.log(count * weight));
    expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(updates > 1000 ? 0.1 : 1e-3);
    expectClose(result.logWeights, expected, 1e-4);
  });
});
