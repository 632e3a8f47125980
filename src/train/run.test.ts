import { describe, expect, test } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectClose, setupOf } from '../../test/runs';
import { createCpuEngine } from '../engine/cpu/engine';
import { readLink } from '../formats/link';
import { readRunFile, writeRunFile } from '../formats/runFile';
import { marks } from '../sweep/trial';
import { Evaluator } from './evaluator';
import { resultOf } from './result';
import { Run } from './run';

const cpu = createCpuEngine();
const open = (source, engine = cpu) => Run.open(engine, new Evaluator(engine), source);
const configOf = (problem, settings, stages = []) => ({
  ...setupOf(problem, settings).config,
  changes: stages.map(([iteration, setting, value]) => ({ iteration, setting, value })),
});

async function trained(source, until, engine = cpu) {
  const run = await open(source, engine);
  for await (const log of run.train(until)) expect(log.iteration.length).toBeGreaterThan(0);
  return run;
}

const STAGES = [
  [7, 'optimizer', 'soap'],
  [20, 'width', 10],
  [26, 'optimizer', 'adam'],
  [26, 'width', 11],
];
const FIND =
  'domain t in [0, 1]\nunknown u\nfind k = 1\nequation u_t = -k*u\nat t = 0: u = 1\nexact u = exp(-2*t)\nexact k = 2';

test('the error is measured at every mark and at the end, however the run is batched', async () => {
  const run = await open(configOf('poisson', { steps: 100 }));
  for await (const log of run.train(Infinity, 1e-9)) expect(log.iteration).toHaveLength(1);
  const { curves } = await run.save();
  expect([...curves.nrmse.iteration]).toEqual(expect.arrayContaining([0, ...marks(20), 100]));
  expect(curves.nrmse.values.at(-1)).toBe(Math.fround((await resultOf(run)).nrmse));
});

test.each(['pinn', 'pinn+pw', 'dgm'])('the loss that %s reports is the one that its next step logs', async (method) => {
  const run = await trained(configOf('burgers', { method, lambda: [1, 3] }), 9);
  const { loss } = await resultOf(run);
  expect((await run.stepPhase()).log.series.loss[0] / loss).toBeCloseTo(1, 5);
});

describe('a run with stages', () => {
  test.each([
    ['burgers', { method: 'pinn+pw', q: [0.05], e: [0.01], resampleEvery: 6 }, STAGES],
    ['heat', { method: 'ga-pinn+pw', weighting: 'rba' }, STAGES],
    ['poisson', { method: 'dgm' }, STAGES],
    [FIND, { method: 'pinn+data' }, STAGES.with(0, [7, 'optimizer', 'gauss-newton'])],
  ])('resumes exactly from a file, before, at and after each start: %#', async (problem, settings, stages) => {
    const config = configOf(problem, { ...settings, steps: 33 }, stages);
    const whole = await (await trained(config)).save();
    expect(whole.config).toEqual(config);
    let source = config;
    for (const until of [6, 7, 8, 19, 20, 26, 27, 33])
      source = readRunFile(writeRunFile(await (await trained(source, until)).save()));
    expect(source.checkpoint.buffers).toEqual(whole.checkpoint.buffers);
    expect(source.curves.loss.values).toEqual(whole.curves.loss.values);
  });

  test.each(['cpu', 'webgpu', 'tfjs'])('keeps its function and its point weights on %s', async (name) => {
    const engine = await testEngine(name);
    const settings = { method: 'pinn+pw', q: [0.05], e: [0.01], resampleEvery: 2 };
    const [plain, staged] = [
      await trained(configOf('burgers', settings), 3, engine),
      await trained(
        configOf('burgers', settings, [
          [3, 'width', 12],
          [3, 'optimizer', 'sgd'],
        ]),
        3,
        engine,
      ),
    ];
    const [before, after] = [await resultOf(plain), await resultOf(staged)];
    expectClose([after.loss, after.nrmse], [before.loss, before.nrmse], 1e-5);
    expect(after.optimizer).toBe('sgd');
    expect((await staged.snapshot()).terms).toEqual((await plain.snapshot()).terms);
    expect((await staged.snapshot()).weights.generator).toHaveLength(3 * 12 + 13 * 12 + 13);
  });

  test('starts each optimiser as a new run from those weights would', async () => {
    const run = await trained(configOf('poisson', {}, [[13, 'optimizer', 'soap']]), 13);
    const { weights } = await run.snapshot();
    const fresh = await (await open(configOf('poisson', { optimizer: 'soap' }))).save();
    fresh.checkpoint.buffers.G = weights.generator;
    const [staged, alone] = [await trained(await run.save(), 13 + 25), await trained(fresh, 25)];
    expect((await staged.snapshot()).weights).toEqual((await alone.snapshot()).weights);
  });

  test('goes back to a save of an earlier stage', async () => {
    const config = configOf('poisson', { steps: 30 }, STAGES);
    const run = await trained(config, 5);
    const early = await run.save();
    while (!run.stop) await run.stepPhase();
    const { weights } = await run.snapshot();
    await run.restore(early);
    expect([run.iteration, run.settings.width]).toEqual([5, 7]);
    while (!run.stop) await run.stepPhase();
    expect((await run.snapshot()).weights).toEqual(weights);
  });

  test.each([
    ['1.width@9=4', /smaller/],
    ['method=dgm&1.optimizer@9=gauss-newton', /Gauss–Newton/],
  ])('is refused before its first iteration if a later stage would be: %s', async (link, cause) => {
    await expect(open(readLink(link).configs[0])).rejects.toThrow(cause);
  });
});
