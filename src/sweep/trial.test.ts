import { expect, test } from 'vitest';
import { setupOf } from '../../test/runs';
import { runTrial } from '../../test/sweeps';
import { createCpuEngine } from '../engine/cpu/engine';

const cpu = createCpuEngine();
const { config } = setupOf('burgers', { method: 'pinn+pw', optimizer: 'soap', steps: 60 });
const numbersOf = (outcome) => ({ ...outcome, seconds: 0 });

test('a long run goes on from any checkpoint to the outcome that it would have had', async () => {
  const straight = await runTrial(cpu, config);
  let time = 0;
  const checkpoints = [];
  const slow = await runTrial(cpu, config, { now: () => (time += 4000) }, checkpoints);
  expect(numbersOf(slow)).toEqual(numbersOf(straight));
  expect(checkpoints.length).toBeGreaterThan(10);
  for (const from of checkpoints) {
    const resumed = await runTrial(cpu, config, { from });
    expect(resumed.seconds).toBeGreaterThan(15);
    expect(numbersOf(resumed)).toEqual(numbersOf(straight));
  }
  expect(numbersOf(await runTrial(cpu, config, { from: checkpoints[0].slice(0, 99) }))).toEqual(numbersOf(straight));
});
