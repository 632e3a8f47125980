import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, folder, run, saved, start } from '../../../test/cli';

const SIZES = 'poisson --depth 2 --points 37 --condition-points 9';
const SWEEP = `${SIZES} --steps 20 --vary method=pinn,pinn+pw --vary width=4,6 --seeds 2`;

function sweep(line) {
  const { status, stdout, stderr } = cli(`sweep ${line} --json`);
  expect(status, stderr).toBe(0);
  return { runs: stdout.trim().split('\n').map(JSON.parse), stderr };
}

const figures = ({ runs }) =>
  runs.map(({ varied, seed, loss, nrmse }) => JSON.stringify([varied, seed, loss, nrmse])).sort();

test('prints each run with the numbers that it has alone, and its shards merge into the same', () => {
  const whole = sweep(SWEEP);
  const { loss, nrmse, maxResidual } = run(`${SIZES} --steps 20 --method pinn+pw --width 6 --seed 1`);
  expect(whole.runs).toHaveLength(8);
  expect(whole.runs).toContainEqual(
    expect.objectContaining({ varied: { method: 'pinn+pw', width: 6 }, seed: 1, loss, nrmse, maxResidual }),
  );

  expect([0, 1, 2].map((shard) => sweep(`${SWEEP} --shard ${shard}/3 --out ${shard}.json`).runs.length)).toEqual([
    2, 3, 3,
  ]);
  const merged = sweep('0.json 1.json 2.json --out all.json --csv all.csv');
  expect(figures(merged)).toEqual(figures(whole));
  expect(merged.stderr).toContain('Already finished: 8 of 8');
  expect(readFileSync(join(folder, 'all.csv'), 'utf8').trim().split('\n')).toHaveLength(9);

  expect(cli('sweep all.json --seeds 3 --out all.json').stdout).toMatch(
    /pinn\+pw, width 6 +3 .*× \(.* to .*\) (better|worse|no clear)/,
  );
  expect(saved('all.json').runs).toHaveLength(12);
  expectRefusal(`sweep ${SWEEP} --shard 1/3 --out 2.json`, 'belongs to shard 2/3');
  expectRefusal(`sweep ${SWEEP} --rate 0.1 --out all.json`, 'holds another sweep');
  expectRefusal('sweep all.json --width 5', 'cannot be given with a saved sweep');
  expectRefusal('sweep all.json --csv ./all.json', 'would replace');
});

test.each(['', ' --out killed.json'])('goes on after it is killed%s', async (out) => {
  const line = `${SIZES} --vary steps=5,4000 --seeds 1 --threads 1${out}`;
  const child = start(`sweep ${line} --json`);
  const first = JSON.parse(await once(child.stdout, 'data'));
  child.kill('SIGKILL');
  await once(child, 'exit');
  const { runs, stderr } = sweep(line);
  expect(stderr).toContain('Already finished: 1 of 2');
  expect(runs).toEqual([first, expect.objectContaining({ iterations: 4000 })]);
  expect(readdirSync(join(folder, 'cache/pinn-playground'))).toEqual([]);
});

test('queues its runs on the GPU', () => {
  const { runs } = sweep(`${SIZES} --width 4 --optimizer adam --steps 2 --seeds 2 --engine webgpu`);
  expect(runs.map(({ engine, seed }) => [engine, seed])).toEqual([
    ['webgpu', 0],
    ['webgpu', 1],
  ]);
});

test.each([
  ['sweep heat --vary width=4,6 --width 5', 'also fixed by --width'],
  ['sweep heat --shard 4/3', '--shard must be'],
  ['sweep heat burgers', '"burgers" is a second'],
])('%s gets one message', expectRefusal);
