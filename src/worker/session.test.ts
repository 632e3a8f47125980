import { expose, wrap } from 'comlink';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createCpuEngine } from '../engine/cpu/engine';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { InputError } from '../problem/problem';
import { readRunFile, writeRunFile } from '../formats/runFile';
import { METHOD_NAMES } from '../train/methods';
import { runTrial } from '../../test/sweeps';
import { DEFAULTS } from '../train/settings';
import { prepare } from '../train/setup';
import { Trainer } from '../train/trainer';
import { nextTask } from './pauseController';
import { RunGroup } from './runGroup';
import { sleep } from './framePacer';
import { Session } from './session';
import { EngineCache } from './engineCache';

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

/** A session on real CPU engines that count what they do. Nested groups are behind real message ports. */
function start({ cpuGroups = 1 } = {}) {
  const rig = {
    frames: [],
    failures: [],
    engines: [],
    executables: 0,
    adapter: null,
    runs: 0,
    take: null,
    onRun: null,
  };
  const openEngine = async (name) => {
    const real = createCpuEngine();
    const build = async (computation, yieldControl) => {
      if (name === 'webgpu' && rig.pipelineError) throw new Error(rig.pipelineError);
      const executable = await real.build(computation, yieldControl);
      let alive = ++rig.executables;
      const run = async (programs, times) => {
        rig.runs++;
        await executable.run(programs, times);
        await rig.onRun?.(times, yieldControl);
      };
      const dispose = () => {
        if (alive) rig.executables--;
        alive = 0;
        executable.dispose();
      };
      return { ...executable, run, dispose };
    };
    rig.engines.push(name);
    return { ...real, name, build };
  };
  const engines = () => new EngineCache(openEngine, async () => rig.adapter);
  const workers = [];
  const nestedGroup = (worker) => {
    const { port1, port2 } = new MessageChannel();
    expose(new RunGroup((workers[worker] ??= engines())), port1);
    return wrap(port2);
  };
  const frame = async (drawn) => {
    rig.frames.push((rig.last = drawn));
    await rig.take?.();
  };
  rig.session = new Session(
    { engines: engines(), cpuGroups, nestedGroup },
    { frame, failure: (text) => rig.failures.push(text) },
  );
  rig.load = async (...parameters) => rig.frames.push((rig.last = await rig.session.load(...parameters)));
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
  ['one group', { cpuGroups: 1 }, 0],
  ['nested groups', { cpuGroups: 4 }, 3],
])('%s', (_, platform, nested) => {
  test('six methods advance in step, a stopped run waits, and the numbers are those of a run alone and in a sweep', async () => {
    const rig = start(platform);
    const configs = METHOD_NAMES.map((method, run) => config({ method, steps: run === 1 ? 20 : 150 }));
    await rig.load(configs, 'auto', VIEW);
    expect(rig.frames.map(iterations)).toEqual([[0, 0, 0, 0, 0, 0]]);
    expect(rig.last.playing).toBe(false);
    expect(rig.engines).toEqual(Array(1 + nested).fill('cpu'));

    const { runs } = await rig.finish();
    expect(runs.map(({ picture }) => picture.settings.method)).toEqual(METHOD_NAMES);
    expect(rig.frames.length).toBeGreaterThan(2);
    for (const frame of rig.frames) {
      const [lead] = iterations(frame);
      expect(iterations(frame)).toEqual([lead, Math.min(lead, 20), lead, lead, lead, lead]);
    }
    for (const [run, { curves, picture }] of runs.entries()) {
      const { loss, nrmse } = await runTrial(createCpuEngine(), configs[run]);
      expect([picture.loss, picture.score.nrmse]).toEqual([loss, nrmse]);
      expect(Math.fround(picture.score.nrmse)).toBe(curves.nrmse.values.at(-1));
    }
    const saved = await rig.session.save();
    for (const run of configs.keys()) expect(await weightsOf(saved[run])).toEqual(await alone(configs[run]));
  });

  test('a pause inside a batch holds it; a step or a change then acts on what is on show', async () => {
    const rig = start(platform);
    await rig.load([config(ENDLESS), config({ ...ENDLESS, method: 'pinn+pw' })], 'cpu', VIEW);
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
      rig.load(
        [0, 1, 2, 3].map(() => config({ ...ENDLESS, seed })),
        'cpu',
        VIEW,
      );
    await load(0);
    const { executables } = rig;
    for (let seed = 1; seed <= 50; seed++) {
      await load(seed);
      if (seed === 50) break;
      await rig.session.play();
      if (seed % 3 === 0) void rig.session.step();
      if (seed % 7 > 0) await sleep(seed % 5);
    }
    expect([rig.executables, rig.engines.length]).toEqual([executables, 1 + nested]);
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
  await rig.load([config(ENDLESS)], 'cpu', VIEW);
  await rig.session.play();
  await rig.shown(({ runs }) => runs[0].iteration > 0);
  const { executables } = rig;
  const refused = config({ method: 'ga-pinn', optimizer: 'gauss-newton' });
  await expect(rig.load([config(), refused], 'cpu', VIEW)).rejects.toThrow(InputError);
  await expect(rig.session.change(0, { width: 3 })).rejects.toThrow(/cannot change/);
  await expect(rig.session.change(0, { rate: -1 })).rejects.toThrow(/"rate" must be/);
  const [before] = await rig.saved();
  await rig.shown(({ playing, runs }) => playing && runs[0].iteration > before);
  expect(rig.executables).toBe(executables);
});

test('time spent held is not training time', async () => {
  const rig = start();
  await rig.load([config({ steps: 200 })], 'cpu', VIEW);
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
  await rig.load([config({ steps: 500 })], 'cpu', VIEW);
  await rig.session.play();
  for (let field = 0; field < 20; field++) await rig.session.look(VIEW);
  await until(async () => (await rig.saved())[0] === 500);
  expect(rig.frames.length).toBe(2);
  release();
  const { runs } = await rig.shown(({ runs }) => runs[0].iteration === 500);
  expect(rig.frames.length).toBe(3);
  expect(runs[0].curves.nrmse.values.length).toBeGreaterThan(3);
});

test('steps go phase by phase, and a save between two phases resumes exactly', async () => {
  const rig = start();
  const configs = [
    config({ method: 'ga-pinn+pw', steps: 40 }, [{ iteration: 9, setting: 'rate', value: 0.01 }]),
    config({ steps: 40 }),
  ];
  await rig.load(configs, 'cpu', VIEW);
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
  await rig.load((await rig.session.save()).map(writeRunFile).map(readRunFile), 'cpu', VIEW);
  expect(rig.last.runs[0].picture.loss).toBe(loss);
  const { runs } = await rig.finish();
  expect([...runs[0].curves.loss.iteration]).toEqual([...Array(40).keys()]);
  expect(await weightsOf((await rig.session.save())[0])).toEqual(await alone(configs[0]));
});

test('slow motion shows every iteration', async () => {
  const rig = start();
  await rig.session.setSlowMotion(true);
  await rig.load([config({ steps: 2 })], 'cpu', VIEW);
  await rig.finish();
  expect(
    rig.frames.some(({ playing, runs }) => playing && runs[0].iteration === 1 && runs[0].phase === 'physics'),
  ).toBe(true);
});

test('a stopped run that is let go catches up with the others', async () => {
  const rig = start();
  await rig.load([config({ steps: 5 }), config({ steps: 60 })], 'cpu', VIEW);
  await rig.finish();
  await rig.session.change(0, { steps: 60 });
  await rig.shown(({ runs }) => runs[0].stop === null);
  const { runs } = await rig.finish();
  expect(runs[0].curves.loss.values).toEqual(runs[1].curves.loss.values);
});

test('the timeline shows an earlier snapshot as it was, through any view', async () => {
  const rig = start();
  const changes = [{ iteration: 50, setting: 'rate', value: 0.01 }];
  await rig.load([config({ method: 'pinn+pw', steps: 100 }, changes)], 'cpu', VIEW);
  const { snapshots } = await rig.finish();
  expect([snapshots[0], snapshots[1], snapshots.at(-1)]).toEqual([0, 1, 100]);
  const view = { ...VIEW, axes: [1, 0], residual: true };
  await rig.session.look({ ...view, iteration: 1 });
  const [then] = (await rig.shown(({ runs }) => runs[0].picture.iteration === 1)).runs;
  expect([then.iteration, then.picture.settings.rate]).toEqual([100, SMALL.rate]);

  await rig.load([config({ method: 'pinn+pw', steps: 100 }, changes)], 'cpu', view);
  await rig.session.step();
  const [now] = (await rig.shown(({ runs }) => runs[0].iteration === 1)).runs;
  expect({ ...then.picture, view, seconds: 0 }).toEqual({ ...now.picture, seconds: 0 });
});

test('a run is saved as the timeline shows it, and goes on from there to the same end', async () => {
  const rig = start();
  const whole = config({ method: 'pinn+pw', optimizer: 'soap', steps: 60 }, [
    { iteration: 50, setting: 'rate', value: 0.01 },
  ]);
  await rig.load([whole], 'cpu', VIEW);
  const then = (await rig.finish()).snapshots[2];
  const [saved] = await rig.session.save(then);
  expect([saved.checkpoint.iteration, saved.curves.loss.iteration.at(-1)]).toEqual([then, then - 1]);
  expect(await weightsOf(saved)).toEqual(await alone(whole, then));
  await rig.load([readRunFile(writeRunFile(saved))], 'cpu', VIEW);
  await rig.finish();
  expect(await weightsOf((await rig.session.save())[0])).toEqual(await alone(whole));
});

test.each([
  ['auto', null, 'cpu', /not available/],
  ['auto', { software: true }, 'cpu', /software adapter/],
  ['auto', { software: false }, 'webgpu', /^null$/],
  ['webgpu', { software: true }, 'webgpu', /^null$/],
  ['tfjs', null, 'tfjs', /very slow/],
])('the choice %s with the adapter %j trains on %s', async (choice, adapter, name, notice) => {
  const rig = Object.assign(start(), { adapter });
  await rig.load([config()], choice, VIEW);
  expect(rig.last.engine.name).toBe(name);
  expect(String(rig.last.engine.notice)).toMatch(notice);
});

test('a pipeline error on load falls back to the CPU and says why', async () => {
  const rig = start();
  rig.adapter = { software: false };
  rig.pipelineError = 'The shader did not compile.';
  await rig.load([config({ steps: 3 })], 'webgpu', VIEW);
  const { engine } = await rig.finish();
  expect(engine).toMatchObject({ name: 'cpu', notice: expect.stringContaining(rig.pipelineError) });
  rig.pipelineError = null;
  await rig.load([config()], 'webgpu', VIEW);
  expect(rig.last.engine).toMatchObject({ name: 'webgpu', notice: null });
});

test('a lost device is reported, and the runs can still be saved and loaded', async () => {
  const rig = start();
  rig.adapter = { software: false };
  await rig.load([config(ENDLESS)], 'webgpu', VIEW);
  await rig.session.step();
  rig.onRun = () => Promise.reject(new Error('The device was lost.'));
  await rig.session.play();
  await until(() => rig.failures.length > 0);
  await expect(rig.session.play()).rejects.toThrow(/device was lost/);
  rig.onRun = null;
  await rig.load(await rig.session.save(), 'webgpu', VIEW);
  expect(iterations(rig.last)).toEqual([1]);
  expect(rig.failures).toEqual(['The device was lost.']);
});
