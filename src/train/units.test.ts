/** Problems whose numbers float32 cannot square, against the same problems at a size of one. */
import { describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectRelative, setupOf, train } from '../../test/runs';
import { createCpuEngine } from '../engine/cpu/engine';
import { readRunFile, writeRunFile } from '../formats/runFile';
import { parseSettings } from '../experiment/validate';
import { Evaluator } from './evaluator';
import { History } from './history';

const cpu = createCpuEngine();
const decay = (size, rate = 'let k = 2') =>
  `domain t in [0, 1]\nunknown u\n${rate}\nequation u_t = -k*u\nat t = 0: u = ${size}\nexact u = ${size}*exp(-2*t)`;

async function expectAsAtOne(engine, size, settingsAt, rate) {
  const run = (size) => train(engine, setupOf(decay(size, rate), settingsAt(size)), 8);
  const [actual, expected] = [await run(size), await run(1)];
  expect(actual.stop?.reason).toBe(expected.stop?.reason);
  expect(actual.iteration).toBe(expected.iteration);
  expectRelative(actual.weights.generator, expected.weights.generator, 1e-3);
  for (const [name, values] of Object.entries(expected.log.series).filter(([name]) => name !== 'generatorLoss')) {
    const factor = name.startsWith('loss') ? size ** 2 : 1;
    expectRelative(
      actual.log.series[name].slice(0, 4),
      values.slice(0, 4).map((value) => factor * value),
      1e-3,
      name,
    );
  }
  return actual;
}

describe.each([1e20, 6e23, 1e-25])('a solution of size %d', (size) => {
  it.each([
    { method: 'pinn+data' },
    { optimizer: 'gauss-newton', method: 'pinn+data', resampleEvery: 5 },
    { method: 'pinn+pw', weighting: 'rba' },
    { method: 'ga-pinn' },
  ])('trains as one of size 1 does: %o', (settings) => expectAsAtOne(cpu, size, () => settings));

  it('has the same easy and hard points, and stops at the same level', async () => {
    const { log } = await train(cpu, setupOf(decay(1), { method: 'pinn+pw', e: [1], q: [0.1] }), 8);
    const level = 1.001 * log.series.loss[5];
    const settingsAt = (size) => ({ method: 'pinn+pw', e: [size ** 2], q: [0.1], stopLoss: level * size ** 2 });
    expect(() => parseSettings(settingsAt(size))).not.toThrow();
    const actual = await expectAsAtOne(cpu, size, settingsAt);
    expect([actual.stop.reason, actual.iteration]).toEqual(['loss', 5]);
    expect(actual.log.series['rho.0'][0]).toBeGreaterThan(0.1);
  });

  it('is solved by SOAP and by Gauss–Newton, as its error and its loss show', async () => {
    for (const [optimizer, steps] of [
      ['soap', 300],
      ['gauss-newton', 30],
    ]) {
      const setup = setupOf(decay(size), { optimizer, decay: 30, decaySteps: 300 });
      const { weights, log } = await train(cpu, setup, steps);
      const evaluator = new Evaluator(cpu);
      expect((await evaluator.score(setup, weights)).nrmse).toBeLessThan(0.03);
      const first = await evaluator.loss(setup, setup.weights, setup.points, [1]);
      expectRelative([log.series.loss[0]], [first]);
    }
  });

  it('finds the same constant', () =>
    expectAsAtOne(cpu, size, () => ({ optimizer: 'gauss-newton', method: 'pinn+data' }), 'find k = 1\nexact k = 2'));

  it('keeps its curves in a run file', async () => {
    const setup = setupOf(decay(size), { steps: 4 });
    const { log, checkpoint, stop } = await train(cpu, setup, 4);
    expect([stop.reason, checkpoint.buffers.iteration[0]]).toEqual(['steps', 4]);
    const history = new History();
    history.append(log);
    const { curves } = readRunFile(
      writeRunFile({ config: setup.config, engine: 'cpu', checkpoint, curves: history.curves() }),
    );
    expect(curves.loss.values).toEqual(log.series.loss);
    expect(curves.loss.values[0] / size ** 2).toBeGreaterThan(0.1);
  });
});

it.each(['webgpu', 'tfjs'])('the %s engine trains at 6e23 too', async (name) =>
  expectAsAtOne(await testEngine(name), 6e23, () => ({ depth: 1 })),
);

describe('a pulse that a sample of points barely sees', () => {
  const pulse = (width, form) =>
    `domain t in [0, 1], x in [-1, 1]\nunknown u\nlet p = exp(-((x - 0.3)/${width})^2)\n${form}`;
  const widths = [5e-5, 1e-4, 2e-4, 3e-4, 5e-4, 7e-4];

  it.each(['equation u_t = u_xx\nat t = 0: u = 5*p', 'equation u_t = u_xx + p\nat t = 0: u = 0'])(
    'trains: %j',
    async (form) => {
      for (const width of widths) {
        const setup = setupOf(pulse(width, form), { points: 4000, conditionPoints: 4000, depth: 1 });
        expect(setup.scales.outputs[0].size, String(width)).toBeGreaterThan(1e-8);
        expect((await train(cpu, setup, 2)).stop, String(width)).toBeNull();
      }
    },
  );
});

it.each([
  [decay(1e25).replace('-k*u', '-u^2/1e25'), {}, /"equation" computes numbers near \de\+50/],
  [decay(1e-40), {}, /size near \de-40, which is too small/],
  [decay(1e20), { scaling: false }, /"at t = 0" reaches 1e\+20, whose square overflows float32. Turn scaling on/],
  [decay(1).replace('-k*u', 'sqrt(-1 - u^2)'), {}, /expression that is not finite/],
])('a run that float32 cannot start says why (%#)', async (problem, settings, message) => {
  const { stop } = await train(cpu, setupOf(problem.replace(/exact.*/, ''), settings), 1);
  expect(stop.message).toMatch(message);
});

it('a number that float32 cannot hold is refused as such', () => {
  expect(() => setupOf(decay(1e39))).toThrow(/"at t = 0" has the value 1e\+39 .* float32, which ends at 3e\+38/);
});
