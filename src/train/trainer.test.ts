import { describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { residualsOf } from '../../test/jets';
import { expectClose, gradientOf, setupOf, train } from '../../test/runs';
import { ENGINES } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { randomStream } from '../problem/random';
import { METHOD_NAMES } from './methods';
import { Evaluator } from './evaluator';
import { Scorer } from './metrics';
import { chooseByResidual } from './resampling';
import { batchPoints } from './setup';
import { Trainer } from './trainer';

const cpu = createCpuEngine();

/** The same run in odd batches and single phases, through a checkpoint after each. */
async function interrupted(engine, setup, iterations) {
  let trainer = await Trainer.create(engine, setup);
  for (let turn = 0; trainer.iteration < iterations; turn++) {
    await (turn % 2 ? trainer.stepPhase() : trainer.advance(Math.min(1 + turn, iterations - trainer.iteration)));
    const from = structuredClone(await trainer.checkpoint());
    trainer.dispose();
    trainer = await Trainer.create(engine, setup, { from });
  }
  return trainer.checkpoint();
}

describe('however the iterations are batched, stepped or resumed, the numbers are the same', () => {
  const changes = [{ iteration: 9, setting: 'rate', value: 0.003 }];
  const variants = [
    ...METHOD_NAMES.flatMap((method) => ['adam', 'soap'].map((optimizer) => ({ method, optimizer }))),
    { method: 'pinn+pw', optimizer: 'gauss-newton' },
    { method: 'pinn+pw', weighting: 'rba' },
  ];

  it.each(variants)('for %o', async (variant) => {
    const settings = {
      ...variant,
      e: [0.05],
      q: [0.1],
      decay: 3,
      decaySteps: 20,
      resampleEvery: 7,
      adversarialFrom: 2,
      adversarialUntil: 20,
    };
    const setup = setupOf('burgers', settings, changes);
    expect((await interrupted(cpu, setup, 25)).buffers).toEqual((await train(cpu, setup, 25)).checkpoint.buffers);
  });
});

describe.each(ENGINES)('on the %s engine', (name) => {
  const settings = { method: 'dgm', depth: 1, optimizer: 'sgd', rate: 0.05 };

  it('dgm steps on fresh points each time, drawn from the seed and the iteration', async () => {
    const setup = setupOf('heat', settings);
    let { weights } = setup;
    const losses = [];
    for (let iteration = 0; iteration < 4; iteration++) {
      const points = batchPoints(setup.problem, setup.config.settings, iteration);
      const step = await train(cpu, { ...setupOf('heat', { ...settings, method: 'pinn' }), points, weights }, 1);
      ({ weights } = step);
      losses.push(step.log.series.loss[0]);
    }
    const engine = await testEngine(name);
    const run = await train(engine, setup, 4);
    expect(run.terms[0].points).not.toEqual(setup.points[0]);
    expectClose(run.log.series.loss, losses, 1e-5);
    expectClose(run.weights.generator, weights.generator, 1e-5);
    expect((await interrupted(engine, setup, 4)).buffers).toEqual(run.checkpoint.buffers);
  });

  it('stops at the exact iteration that meets the level', async () => {
    const engine = await testEngine(name);
    const free = await train(engine, setupOf('heat', settings), 8);
    const stopLoss = Math.min(...free.log.series.loss.subarray(0, 6));
    const stopped = await train(engine, setupOf('heat', { ...settings, stopLoss }), 8);
    expect(stopped.stop.reason).toBe('loss');
    expect(stopped.iteration).toBe(free.log.series.loss.indexOf(stopLoss));
    expect(stopped.weights).toEqual((await train(engine, setupOf('heat', settings), stopped.iteration)).weights);
  });

  it('stops a run that diverges, and keeps its last good weights', async () => {
    const setup = setupOf('heat', { ...settings, rate: 1e4 });
    const engine = await testEngine(name);
    const run = await train(engine, setup, 12);
    expect(run.stop).toMatchObject({ reason: 'diverged', message: expect.stringContaining('not finite') });
    expect(
      [
        ...run.log.series.loss,
        ...run.weights.generator,
        await new Evaluator(engine).loss(setup, run.weights, setup.points, setup.config.settings.lambda),
      ].every(Number.isFinite),
    ).toBe(true);
  });
});

describe('a run', () => {
  it('stops at its iterations, at its seconds, and when no HL point is left', async () => {
    expect(await train(cpu, setupOf('heat', { steps: 5 }), 99)).toMatchObject({
      iteration: 5,
      stop: { reason: 'steps' },
    });
    const easy = await train(cpu, setupOf('heat', { method: 'pinn+pw', e: [0.01], stopWhenEasy: true }), 999);
    expect(easy.stop.reason).toBe('easy');
    expect(['rho.0', 'rho.1'].map((key) => easy.log.series[key].at(-1))).toEqual([0, 0]);
    let clock = 0;
    const timed = await Trainer.create(cpu, setupOf('heat', { seconds: 3 }), { now: () => (clock += 1000) });
    await timed.advance(999);
    expect(timed).toMatchObject({ seconds: 3, stop: { reason: 'seconds' } });
  });

  it('notices that its very last step diverged', async () => {
    const wild = { optimizer: 'sgd', rate: 1e4 };
    const endless = await train(cpu, setupOf('heat', wild), 99);
    const last = await train(cpu, setupOf('heat', { ...wild, steps: endless.iteration }), 99);
    expect(last).toMatchObject({ stop: { reason: 'diverged' }, weights: endless.weights });
  });

  it('records a change as iteration, setting and value, and replays it', async () => {
    const trainer = await Trainer.create(cpu, setupOf('burgers'));
    await trainer.advance(4);
    trainer.change({ rate: 0.002, lambda: [1, 5], steps: 5000 });
    await trainer.advance(4);
    const { changes } = trainer.config;
    expect(changes).toEqual([
      { iteration: 4, setting: 'rate', value: 0.002 },
      { iteration: 4, setting: 'lambda', value: [1, 5] },
    ]);
    expect((await trainer.snapshot()).weights).toEqual((await train(cpu, setupOf('burgers', {}, changes), 8)).weights);
    expect(() => trainer.change({ width: 3 })).toThrow('cannot change');
  });

  it('takes adversarial steps only within their range', async () => {
    const { log } = await train(
      cpu,
      setupOf('heat', { method: 'ga-pinn', adversarialFrom: 1, adversarialUntil: 3 }),
      4,
    );
    expect(Array.from(log.series.discriminatorLoss, Number.isFinite)).toEqual([false, true, true, false]);
  });

  it('weights only the terms that it is told to', async () => {
    const weighted = async (weightedTerms) =>
      (await train(cpu, setupOf('heat', { method: 'pinn+pw', weightedTerms }), 0)).terms.map(
        ({ logWeights }) => !!logWeights,
      );
    expect([await weighted('equation'), await weighted('conditions')]).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  it('adds noise to labels in proportion to their size', () => {
    const [clean, noisy] = [0, 0.1].map(
      (labelNoise) => setupOf('heat', { method: 'ga-pinn', labels: 2000, labelNoise }).labelled.values[0],
    );
    expect(Math.hypot(...noisy.map((value, j) => value - clean[j])) / Math.hypot(...clean)).toBeCloseTo(0.1, 2);
  });

  it("reports its loss in the problem's own units while it is scaled", async () => {
    const setup = setupOf('helmholtz', { lambda: [1, 20] });
    const [equation, boundary] = residualsOf(setup)(setup.weights.generator).map(
      ([r]) => Math.hypot(...r) ** 2 / r.length,
    );
    expect(setup.scales.residuals[0][0]).toBeGreaterThan(5);
    expectClose((await train(cpu, setup, 1)).log.series.loss, [equation + 20 * boundary], 1e-5);
  });

  it('trains alike in any units', async () => {
    const decay = (size, time) =>
      `domain t in [0, ${time}]\nunknown u\nequation u_t = -u/${time}\nat t = 0: u = ${size}\nexact u = ${size}*exp(-t/${time})`;
    const errors = [];
    for (const setup of [setupOf(decay(1, 1)), setupOf(decay(3e6, 1e-4))]) {
      errors.push((await (await Scorer.create(cpu, setup)).score((await train(cpu, setup, 100)).weights)).nrmse);
    }
    expect(errors[0]).toBeLessThan(0.05);
    expect(errors[1] / errors[0]).toBeCloseTo(1, 2);
  });
});

it('RBA moves its attention before the step, and minimises the mean of (a·r)²', async () => {
  const settings = { scaling: false, depth: 1, points: 1, conditionPoints: 9 };
  const setup = setupOf('heat', {
    ...settings,
    method: 'pinn+pw',
    weighting: 'rba',
    weightedTerms: 'equation',
    lambda: [1e6, 1],
  });
  // A lone point has the largest residual, so its attention is 0.001 and λ makes up for it.
  expectClose(await gradientOf(cpu, setup), await gradientOf(cpu, setupOf('heat', settings)), 1e-5);

  const both = setupOf('heat', { ...settings, method: 'pinn+pw', weighting: 'rba' });
  let a = Array(9).fill(0);
  for (let iteration = 0; iteration < 3; iteration++) {
    const r = residualsOf(both)((await train(cpu, both, iteration)).weights.generator)[1][0].map(Math.abs);
    a = a.map((value, n) => 0.999 * value + (0.001 * r[n]) / Math.max(...r));
  }
  expectClose(
    (await train(cpu, both, 3)).checkpoint.buffers['attention.1'].map((value) => 1e3 * value),
    a.map((value) => 1e3 * value),
  );
});

it('RAD draws distinct points, with chances in proportion to |r| / mean|r| + 1', () => {
  const sizes = Float64Array.from({ length: 200_000 }, (_, n) => (n % 4 === 0 ? 8 : 0));
  const chosen = chooseByResidual(sizes, 4000, randomStream(0, 'test').uniform);
  expect(new Set(chosen).size).toBe(4000);
  expect(Math.abs(chosen.filter((n) => sizes[n] > 0).length / 4000 - 5 / 8)).toBeLessThan(0.025);
});
