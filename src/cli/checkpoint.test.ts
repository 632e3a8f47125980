import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cli, folder, run, saved, SMALL, start, write } from '../../test/cli';

/** Makes a second of the command's clock pass in a thousandth. */
const FAST_CLOCK = [
  '--import',
  'data:text/javascript,const now = performance.now.bind(performance); performance.now = () => 1000 * now();',
];

test('a long run that is killed goes on from its last checkpoint, to the same weights', async () => {
  const child = start(`run burgers ${SMALL} --steps 5000000 --out killed.json`, FAST_CLOCK);
  await vi.waitUntil(() => existsSync(join(folder, 'killed.json')), { timeout: 60_000 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  const { checkpoint, curves } = saved('killed.json');
  expect(checkpoint.iteration).toBeGreaterThan(0);
  expect(curves.nrmse.values.length).toBeGreaterThan(0);
  const steps = checkpoint.iteration + 20;
  run(`killed.json --steps ${steps} --out killed.json`);
  run(`burgers ${SMALL} --steps ${steps} --out whole.json`);
  expect(saved('killed.json').checkpoint.buffers.G).toEqual(saved('whole.json').checkpoint.buffers.G);
});

test("a sweep that is killed goes on from its run's last checkpoint, and then removes it", async () => {
  const cache = join(folder, 'cache/pinn-playground');
  const checkpoints = () =>
    existsSync(cache) ? readdirSync(cache).filter((name) => name.startsWith('checkpoint')) : [];
  const line = `sweep burgers ${SMALL} --optimizer adam --steps 40000 --seeds 1 --threads 1 --json`;
  const child = start(line, FAST_CLOCK);
  await vi.waitUntil(() => checkpoints().length > 0, { timeout: 60_000, interval: 2 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  const { checkpoint } = JSON.parse(JSON.parse(readFileSync(join(cache, checkpoints()[0]), 'utf8')).run);
  const { iterations, seconds } = JSON.parse(cli(line).stdout);
  expect([iterations, seconds > checkpoint.seconds, checkpoints()]).toEqual([40_000, true, []]);
});

test('a run that has grown predicts and exports with its wider network', () => {
  run(`poisson ${SMALL} --steps 5 --out narrow.json`);
  const file = saved('narrow.json');
  file.recipe.changes.push({ iteration: 6, setting: 'width', value: 9 });
  write('staged.json', JSON.stringify(file));
  run('staged.json --steps 6 --out staged.json');
  run('narrow.json --steps 6 --out narrow.json');
  write('points.csv', 'x,y\n0.3,0.6');
  const [wide, narrow] = ['staged', 'narrow'].map((name) =>
    Number(cli(`predict ${name}.json points.csv`).stdout.split(',').at(-1)),
  );
  expect(wide / narrow).toBeCloseTo(1, 5);
  expect(cli('export staged.json --pytorch staged.py --tfjs staged').status).toBe(0);
});
