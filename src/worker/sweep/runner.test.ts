import { expose } from 'comlink';
import { expect, test, vi } from 'vitest';
import { train } from '../../../test/runs';
import { sweepOf } from '../../../test/sweeps';
import { createCpuEngine } from '../../engine/cpu/engine';
import { cellsOf, configOf, trialsOf } from '../../sweep/sweep';
import { Scorer } from '../../train/metrics';
import { prepare } from '../../train/setup';
import { connectTo } from '../connect';
import { nextTask } from '../pauseController';
import { TrialWorker } from './trialWorker';
import { SweepRunner } from './runner';

const cpu = createCpuEngine();

/** Two workers in this thread, behind ports. */
function begin(sweep, before = []) {
  const started = [];
  const finished = [];
  const start = () => {
    const worker = new TrialWorker(async () => cpu);
    const { port1, port2 } = new MessageChannel();
    expose(
      {
        start: (config, from) => (started.push(config), worker.start(config, from)),
        next: () => worker.next(),
        pause: (isPaused) => worker.pause(isPaused),
        share: () => worker.share(),
      },
      port1,
    );
    return connectTo(port2, () => (worker.pause(true), port1.close()));
  };
  const runner = new SweepRunner(sweep, trialsOf(sweep), before);
  return { runner, started, finished, done: runner.run({ most: 2, start }, (runs) => finished.push(...runs)) };
}

test('a run in a sweep has the numbers of the same run alone', async () => {
  const sweep = sweepOf(['method=ga-pinn+pw,dgm', 'nu=0.01,0.1'], {
    settings: { optimizer: 'soap', resampleEvery: 7, seed: 3 },
  });
  const { finished, done } = begin(sweep);
  await done;
  expect(finished).toHaveLength(8);
  for (const { cell, seed, outcome } of finished) {
    const setup = prepare(configOf(sweep, cellsOf(sweep)[cell], seed));
    const { nrmse } = await (await Scorer.create(cpu, setup)).score((await train(cpu, setup, 30)).weights);
    expect(outcome).toMatchObject({ seed: 3 + seed, iterations: 30, nrmse });
  }
});

test('equal runs are done once, and finished ones not again', async () => {
  const sweep = sweepOf(['method=pinn,pinn+pw', 'q=0.01,0.1,0.2']);
  const first = begin(sweep);
  await first.done;
  expect([first.started.length, first.finished.length]).toEqual([8, 12]);

  const kept = first.finished.filter(({ cell, seed }) => seed === 0 || cell === 1);
  const second = begin(sweep, kept);
  await second.done;
  expect([second.started.length, second.finished.length]).toEqual([3, 5]);
  expect((await second.runner.progress()).share).toBe(1);
});

test('a run that diverges is a result', async () => {
  const { finished, done } = begin(sweepOf(['rate=0.001,10'], { settings: { optimizer: 'sgd', scaling: false } }));
  await done;
  expect(finished.map(({ cell, outcome }) => `${cell} ${outcome.stop}`).sort()).toEqual([
    '0 steps',
    '0 steps',
    '1 diverged',
    '1 diverged',
  ]);
});

test('pause holds the runs in progress, and cancel gives them up', async () => {
  const { runner, finished, done } = begin(sweepOf([], { settings: { steps: 5_000_000 } }));
  const share = async () => (await runner.progress()).share;
  await vi.waitFor(async () => expect(await share()).toBeGreaterThan(0), 20_000);
  runner.pool.pause(true);
  await share();
  const before = await share();
  for (let turn = 0; turn < 200; turn++) await nextTask();
  expect(await share()).toBe(before);
  runner.pool.pause(false);
  await vi.waitFor(async () => expect(await share()).toBeGreaterThan(before), 20_000);
  runner.pool.cancel();
  await done;
  expect(finished).toEqual([]);
});
