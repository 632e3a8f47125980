import { expose, wrap } from 'comlink';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createCpuEngine } from '../engine/cpu/engine';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { InputError } from '../problem/problem';
import { readRunFile, writeRunFile } from '../formats/runFile';
import { METHOD_NAMES } from '../train/methods';
import { DEFAULTS } from '../train/settings';
import { prepare } from '../train/setup';
import { Trainer } from '../train/trainer';
import { nextTask } from './gate';
import { Lane } from './lane';
import { sleep } from './projector';
import { Scheduler } from './scheduler';
import { Shelf } from './shelf';

const VIEW = { axes: [0, 1], through: [0.5, 0.5], cutAxis: 1, field: 0, residual: false, iteration: null };
const SMALL = { ...DEFAULTS, depth: 2, width: 7, points: 37, conditionPoints: 9, batch: 16, discriminatorWidth: 5 };
const config = (settings = {}, changes = []) => ({
  problem: BUILTIN_PROBLEMS.poisson,
  settings: { ...SMALL, ...settings },
  changes,
});
const ENDLESS = { steps: 5e6 };
const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 2 });
const iterations = (frame) => frame.runs.map(({ iteration }) => iteration);
const cleanUps = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

/** A scheduler on real CPU engines that count what they do. Nested lanes are behind real message ports. */
function start({ cores = 1, sharesMemory = false } = {}) {
  const rig = { frames: [], failures: [], engines: [], machines: 0, workers: 0, runs: 0, take: null, onRun: null };
  const openEngine = async (choice, threads) => {
    const real = createCpuEngine();
    const name = choice === 'auto' ? 'cpu' : choice;
    const build = async (computation, yieldControl) => {
      if (name === 'webgpu' && rig.pipelineError) throw new Error(rig.pipelineError);
      const machine = await real.build(computation, yieldControl);
      let alive = ++rig.machines;
      const run = async (programs, times) => {
        rig.runs++;
        await machine.run(programs, times);
        await rig.onRun?.(times, yieldControl);
      };
      const dispose = () => {
        if (alive) rig.machines--;
        alive = 0;
        machine.dispose();
      };
      return { ...machine, run, dispose };
    };
    rig.engines.push([name, threads]);
    return { engine: { ...real, name, build }, status: { name, detail: 'a test', notice: null } };
  };
  const spawnLane = () => {
    const { port1, port2 } = new MessageChannel();
    rig.workers++;
    expose(new Lane(new Shelf((choice) => openEngine(choice, 1))), port1);
    return wrap(port2);
  };
  const frame = async (drawn) => {
    rig.frames.push((rig.last = drawn));
    await rig.take?.();
  };
  rig.session = new Scheduler(
    { cores, sharesMemory, openEngine, spawnLane },
    { frame, failure: (text) => rig.failures.push(text) },
  );
  rig.shown = (condition) => until(() => condition(rig.last) && rig.last);
  rig.finish = async () => {
    const seen = rig.frames.length;
    await rig.session.play();
    return rig.shown(({ playing, runs }) => rig.frames.length > seen && !playing && runs.every(({ stop }) => stop));
  };
  rig.saved = async () => (await rig.session.save()).map(({ checkpoint }) => checkpoint.iteration);
  /** Pauses inside a batch of several iterations, after the engine has changed the weights. */
  rig.pauseInBatch = async () => {
    await new Promise((resolve) => {
      rig.onRun = async (times, yieldControl) => {
        if (!(times > 1)) return;
        rig.onRun = null;
        await nextTask();
        await rig.session.pause();
        resolve();
        await yieldControl();
      };
      rig.session.play();
    });
    return rig.saved();
  };
  cleanUps.push(() => rig.session.pause());
  return rig;
}

/** The same config on a trainer of its own, in one go. */
async function alone(config, count = config.settings.steps) {
  const trainer = await Trainer.create(createCpuEngine(), prepare(config));
  await trainer.advance(count);
  return (await trainer.snapshot()).weights;
}

async function weightsOf({ config, checkpoint }) {
  const trainer = await Trainer.create(createCpuEngine(), prepare(config), { from: checkpoint });
  return (await trainer.snapshot()).weights;
}

describe.each([
  ['one lane', { cores: 4, sharesMemory: true }, 0],
  ['nested lanes', { cores: 4, sharesMemory: false }, 3],
])('%s', (_, platform, nested) => {
  test('six methods advance in step, a stopped run waits, and the numbers are those of a run alone', async () => {
    const rig = start(platform);
    const configs = METHOD_NAMES.map((method, run) => config({ method, steps: run === 1 ? 20 : 150 }));
    await rig.session.load(configs, 'auto', VIEW);
    expect(rig.frames.map(iterations)).toEqual([[0, 0, 0, 0, 0, 0]]);
    expect(rig.last.playing).toBe(false);
    expect(rig.engines).toEqual(Array(1 + nested).fill(['cpu', nested ? 1 : 4]));

    const { runs } = await rig.finish();
    expect(runs.map(({ picture }) => picture.settings.method)).toEqual(METHOD_NAMES);
    expect(rig.frames.length).toBeGreaterThan(2);
    for (const frame of rig.frames) {
      const [lead] = iterations(frame);
      expect(iterations(frame)).toEqual([lead, Math.min(lead, 20), lead, lead, lead, lead]);
    }
    for (const { curves, picture } of runs) {
      expect(picture.loss).toBe(curves.loss.values.at(-1));
      expect(Math.fround(picture.score.nrmse)).toBe(curves.nrmse.values.at(-1));
    }
    const saved = await rig.session.save();
    for (const run of configs.keys()) expect(await weightsOf(saved[run])).toEqual(await alone(configs[run]));
  });

  test('a pause inside a batch holds it; a step or a change then acts on what is on show', async () => {
    const rig = start(platform);
    await rig.session.load([config(ENDLESS), config({ ...ENDLESS, method: 'pinn+pw' })], 'cpu', VIEW);
    const [held] = await rig.pauseInBatch();
    expect(iterations(await rig.shown(({ playing }) => !playing && rig.frames.length > 1))).toEqual([held, held]);
    await rig.session.step();
    expect(await rig.saved()).toEqual([held + 1, held + 1]);

    const [again] = await rig.pauseInBatch();
    await rig.session.change(1, { rate: 0.01, steps: again + 30 });
    await rig.session.change(0, { steps: again + 30 });
    const { runs } = await rig.finish();
    expect(runs[1].changes).toContainEqual({ iteration: again, setting: 'rate', value: 0.01 });
    for (const run of await rig.session.save())
      expect(await weightsOf(run)).toEqual(await alone(run.config, again + 30));
  });

  test('fifty quick loads leave only the last one behind', async () => {
    const rig = start(platform);
    const load = (seed) =>
      rig.session.load(
        [0, 1, 2, 3].map(() => config({ ...ENDLESS, seed })),
        'cpu',
        VIEW,
      );
    await load(0);
    const { machines } = rig;
    const loads = [];
    for (let seed = 1; seed <= 50; seed++) {
      loads.push(load(seed));
      if (seed < 50) loads.push(rig.session.play());
      if (seed % 16 === 0) await Promise.all(loads);
      else if (seed < 50) await sleep(seed % 5);
    }
    await Promise.all(loads);
    expect([rig.machines, rig.workers, rig.engines.length]).toEqual([machines, nested, 1 + nested]);
    const seeds = rig.frames.map(({ runs }) => runs[0].picture.settings.seed);
    expect(seeds).toEqual(seeds.toSorted((a, b) => a - b));
    expect(seeds.at(-1)).toBe(50);

    await rig.shown(({ runs }) => runs[0].picture.prediction.columns > 100);
    const { runs } = rig;
    await sleep(50);
    expect([rig.runs, rig.failures]).toEqual([runs, []]);
  });
});

test('a refused load or change leaves the runs as they were', async () => {
  const rig = start();
  await rig.session.load([config(ENDLESS)], 'cpu', VIEW);
  await rig.session.play();
  const { machines } = rig;
  const refused = config({ method: 'ga-pinn', optimizer: 'gauss-newton' });
  await expect(rig.session.load([config(), refused], 'cpu', VIEW)).rejects.toThrow(InputError);
  await expect(rig.session.load(Array(7).fill(config()), 'cpu', VIEW)).rejects.toThrow(/1 to 6 runs/);
  await expect(rig.session.change(0, { width: 3 })).rejects.toThrow(/cannot change/);
  await expect(rig.session.change(0, { rate: -1 })).rejects.toThrow(/"rate" must be/);
  const [before] = await rig.saved();
  await rig.shown(({ playing, runs }) => playing && runs[0].iteration > before);
  expect(rig.machines).toBe(machines);
});

test('time spent held is not training time', async () => {
  const rig = start();
  await rig.session.load([config({ steps: 200 })], 'cpu', VIEW);
  await rig.pauseInBatch();
  // An hour passes. It stays passed for the other tests, since a clock never goes back.
  const now = performance.now.bind(performance);
  performance.now = () => now() + 3.6e6;
  const { runs } = await rig.finish();
  expect(runs[0].iteration).toBe(200);
  expect(runs[0].seconds).toBeGreaterThan(0);
  expect(runs[0].seconds).toBeLessThan(600);
});

test('a page that takes no frame gets no backlog and does not stall training', async () => {
  const rig = start();
  let release;
  rig.take = () => new Promise((resolve) => (release = resolve));
  await rig.session.load([config({ steps: 500 })], 'cpu', VIEW);
  await rig.session.play();
  for (let field = 0; field < 20; field++) await rig.session.look(VIEW);
  await until(async () => (await rig.saved())[0] === 500);
  expect(rig.frames.length).toBe(1);
  release();
  const { runs } = await rig.shown(({ runs }) => runs[0].iteration === 500);
  expect(rig.frames.length).toBe(2);
  expect(runs[0].curves.nrmse.values.length).toBeGreaterThan(3);
});

test('steps go phase by phase, and a save between two phases resumes exactly', async () => {
  const rig = start();
  const configs = [
    config({ method: 'ga-pinn+pw', steps: 40 }, [{ iteration: 9, setting: 'rate', value: 0.01 }]),
    config({ steps: 40 }),
  ];
  await rig.session.load(configs, 'cpu', VIEW);
  for (const [phases, done] of [
    [['discriminator', null], 0],
    [['generator', null], 0],
    [['physics', 'physics'], 1],
    [['discriminator', null], 1],
  ]) {
    await rig.session.step();
    const frame = await rig.shown(({ runs }) => runs[0].phase === phases[0]);
    expect([frame.runs.map(({ phase }) => phase), iterations(frame)]).toEqual([phases, [done, done]]);
  }
  const { loss } = rig.last.runs[0].picture;
  await rig.session.load((await rig.session.save()).map(writeRunFile).map(readRunFile), 'cpu', VIEW);
  expect(rig.last.runs[0].picture.loss).toBe(loss);
  const { runs } = await rig.finish();
  expect([...runs[0].curves.loss.iteration]).toEqual([...Array(40).keys()]);
  expect(await weightsOf((await rig.session.save())[0])).toEqual(await alone(configs[0]));
});

test('slow motion shows every iteration', async () => {
  const rig = start();
  await rig.session.setSlowMotion(true);
  await rig.session.load([config({ steps: 2 })], 'cpu', VIEW);
  await rig.finish();
  expect(
    rig.frames.some(({ playing, runs }) => playing && runs[0].iteration === 1 && runs[0].phase === 'physics'),
  ).toBe(true);
});

test('a stopped run that is let go catches up with the others', async () => {
  const rig = start();
  await rig.session.load([config({ steps: 5 }), config({ steps: 60 })], 'cpu', VIEW);
  await rig.finish();
  await rig.session.change(0, { steps: 60 });
  await rig.shown(({ runs }) => runs[0].stop === null);
  const { runs } = await rig.finish();
  expect(runs[0].curves.loss.values).toEqual(runs[1].curves.loss.values);
});

test('the timeline shows an earlier moment as it was, through any view', async () => {
  const rig = start();
  const changes = [{ iteration: 50, setting: 'rate', value: 0.01 }];
  await rig.session.load([config({ method: 'pinn+pw', steps: 100 }, changes)], 'cpu', VIEW);
  const { moments } = await rig.finish();
  expect([moments[0], moments[1], moments.at(-1)]).toEqual([0, 1, 100]);
  const view = { ...VIEW, axes: [1, 0], residual: true };
  await rig.session.look({ ...view, iteration: 1 });
  const [then] = (await rig.shown(({ runs }) => runs[0].picture.iteration === 1)).runs;
  expect([then.iteration, then.picture.settings.rate]).toEqual([100, SMALL.rate]);

  await rig.session.load([config({ method: 'pinn+pw', steps: 100 }, changes)], 'cpu', view);
  await rig.session.step();
  const [now] = (await rig.shown(({ runs }) => runs[0].iteration === 1)).runs;
  expect({ ...then.picture, view, seconds: 0 }).toEqual({ ...now.picture, seconds: 0 });
});

test('a pipeline error on load falls back to the CPU and says why', async () => {
  const rig = start();
  rig.pipelineError = 'The shader did not compile.';
  await rig.session.load([config({ steps: 3 })], 'webgpu', VIEW);
  const { engine } = await rig.finish();
  expect(engine).toMatchObject({ name: 'cpu', notice: expect.stringContaining(rig.pipelineError) });
  rig.pipelineError = null;
  await rig.session.load([config()], 'webgpu', VIEW);
  expect(rig.last.engine).toMatchObject({ name: 'webgpu', notice: null });
});

test('a lost device is reported, the runs can still be saved, and the next load opens the engine again', async () => {
  const rig = start();
  await rig.session.load([config(ENDLESS)], 'webgpu', VIEW);
  await rig.session.step();
  rig.onRun = () => Promise.reject(new Error('The device was lost.'));
  await rig.session.play();
  await until(() => rig.failures.length > 0);
  await expect(rig.session.play()).rejects.toThrow(/device was lost/);
  rig.onRun = null;
  await rig.session.load(await rig.session.save(), 'webgpu', VIEW);
  expect(iterations(rig.last)).toEqual([1]);
  expect([rig.engines.length, rig.failures]).toEqual([2, ['The device was lost.']]);
});
